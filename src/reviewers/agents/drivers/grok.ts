import { effortOnScale } from "../../api/effort.ts";
import { type Driver, flag } from "./driver.ts";

// An empty `--tools` would mean all of them, so one is chosen and then removed, with the two that reach MCP servers.
const NO_TOOLS = ["--tools", "read_file", "--disallowed-tools", "read_file,search_tool,use_tool"];

/** It would also load the user's settings for Claude Code and Cursor. */
const OTHERS_SETTINGS_OFF = ["CLAUDE", "CURSOR"].flatMap((other) =>
  ["AGENTS", "HOOKS", "MCPS", "RULES", "SKILLS"].map((part) => [`GROK_${other}_${part}_ENABLED`, "false"]),
);

export const driver: Driver = {
  variables:
    /^(XAI_API_KEY|GROK_(HOME|AUTH\w*|CODE_XAI_API_KEY|DEPLOYMENT_KEY|DEFAULT_MODEL|OIDC_\w+|OAUTH2_\w+|\w+_URL|TELEMETRY_\w+))$/,
  // Even with `--verbatim`, and from anywhere on the disk.
  attachesMentions: true,

  setUp: () => ({
    noToolsBecause: "even its strictest sandbox reads its own sign-in and the temporary folder",
    launch: ({ prompt, schema, model, effort, file }) => ({
      args: [
        ...[
          "--prompt-file",
          file("prompt.txt", prompt),
          "--verbatim",
          "--output-format",
          "json",
          "--json-schema",
          schema,
        ],
        ...[...NO_TOOLS, "--disable-web-search", "--no-subagents", "--no-plan", "--permission-mode", "dontAsk"],
        ...["--effort", effortOnScale(effort, "low", "high")],
        ...flag("model", model),
      ],
      env: { ...Object.fromEntries(OTHERS_SETTINGS_OFF), GROK_MEMORY: "0", GROK_DISABLE_AUTOUPDATER: "1" },
    }),
  }),

  read(printed) {
    const result = printed.findLast(
      (value) => "text" in value || "structuredOutput" in value || value.type === "error",
    );
    if (!result) return undefined;
    const { usage, stopReason = "end_turn" } = result;
    return {
      reply: result.structuredOutput ?? result.text,
      error: result.type === "error" ? (result.message ?? result) : !/^end_?turn$/i.test(stopReason) && stopReason,
      inputTokens: [usage?.input_tokens, usage?.cache_read_input_tokens, usage?.cache_creation_input_tokens],
      outputTokens: [usage?.output_tokens],
      costUsd: result.total_cost_usd,
    };
  },
};
