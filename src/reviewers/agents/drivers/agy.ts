import { effortOnScale } from "../../api/effort.ts";
import { cloudVariables, isSwitchedOn } from "../clouds.ts";
import { parseOwnSettings, readOwnFile } from "../environment.ts";
import { type Driver, flag, UNFINISHED } from "./driver.ts";

// Its plan mode is no guard: in its workspace it reads and writes unasked. A rule that denies wins over all others.
const ACTIONS = ["read_file", "write_file", "command", "unsandboxed", "read_url", "execute_url", "mcp"];
const permissions = { deny: ACTIONS.map((action) => `${action}(*)`) };

/** Built from its release notes and published descriptions alone. */
export const driver: Driver = {
  // The SSH variables decide whether it looks for its sign-in in a file or in the keyring.
  variables: /^(AGY_\w+|SSH_(CONNECTION|CLIENT|TTY)|GEMINI_API_KEY|GOOGLE_(GEMINI_BASE_URL|CLOUD_(PROJECT|LOCATION)))$/,
  attachesMentions: true,

  async setUp({ env }) {
    const { modelProvider } = parseOwnSettings(await readOwnFile(env, "", ".gemini/antigravity-cli", "settings.json"));
    const settings = JSON.stringify({ modelProvider, permissions });
    return {
      variables: isSwitchedOn(env.AGY_ADC_AUTH) ? cloudVariables("google", env) : [],
      noToolsBecause: "its reads cannot be confined, so all its tools are denied (untried with the real program)",
      launch: ({ prompt, schema, model, effort, file }) => ({
        args: [
          // Print mode's own `-p` takes the prompt as an argument, which is too small for one.
          ...["--input-format", "stream-json", "--output-format", "stream-json", "--disable-slash-commands"],
          ...["--json-schema", file("schema.json", schema), "--settings", file("settings.json", settings)],
          // Quorum's timeout is the one that counts.
          ...["--print-timeout", "24h"],
          // A model's name includes its effort.
          ...(model ? flag("model", model) : flag("effort", effortOnScale(effort, "low", "high"))),
        ],
        input: `${JSON.stringify({ event: "user", message: { role: "user", content: prompt } })}\n`,
        env: { AGY_CLI_DISABLE_AUTO_UPDATE: "true" },
      }),
    };
  },

  read(printed) {
    const last = printed.findLast((value) => value.event === "result" || "status" in value);
    if (!last) return printed.some(({ event }) => event) ? { error: UNFINISHED } : undefined;
    const { status, error, response, structured_output: structured, usage } = last.result ?? last;
    return {
      reply: structured ?? response,
      error: !/^success$/i.test(status) && (error || status || UNFINISHED),
      inputTokens: [usage?.input_tokens],
      outputTokens: [usage?.output_tokens],
    };
  },
};
