import { sum } from "../../../collections.ts";
import { variable } from "../../../environment.ts";
import { effortOnScale } from "../../api/effort.ts";
import { type Driver, flag } from "../driver.ts";
import { parseOwnSettings, providerVariables } from "../environment.ts";

const READING = { read: "allow", grep: "allow", glob: "allow", external_directory: "deny" };

/** An agent of our own, whose permissions come after the user's and so win. */
const settingsFor = (mayRead: boolean): object => ({
  share: "disabled",
  snapshot: false,
  lsp: false,
  formatter: false,
  agent: {
    quorum: { mode: "primary", prompt: "You review code.", permission: { "*": "deny", ...(mayRead ? READING : {}) } },
  },
});

export const driver: Driver = {
  variables: /^OPENCODE_(API_KEY|CONFIG|CONFIG_DIR|AUTH_CONTENT|MODELS_\w+|DISABLE_\w+)$/,
  needsSchemaInPrompt: true,

  setUp({ seat, env }) {
    const own = parseOwnSettings(variable(env, "OPENCODE_CONFIG_CONTENT") ?? "");
    return {
      variables: providerVariables((seat.model ?? own.model)?.split("/")[0]),
      launch: ({ prompt, model, effort, mayRead }) => ({
        args: [
          // With a title, it spends no call on making one up.
          ...["run", "--pure", "--format", "json", "--agent", "quorum", "--title", "Quorum review"],
          ...["--variant", effortOnScale(effort, "low", "high")],
          ...flag("model", model),
        ],
        input: prompt,
        env: {
          OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...own, ...settingsFor(mayRead) }),
          OPENCODE_DISABLE_PROJECT_CONFIG: "1",
          OPENCODE_DISABLE_CLAUDE_CODE: "1",
          OPENCODE_DISABLE_AUTOUPDATE: "1",
          // Its sessions would pile up in the user's history, and calls that run together would fight over the file.
          OPENCODE_DB: ":memory:",
        },
      }),
    };
  },

  read(printed) {
    if (!printed.some(({ type }) => ["step_start", "step_finish", "text", "error"].includes(type))) return undefined;
    const partsOf = (wanted: string, events = printed) =>
      events.filter(({ type }) => type === wanted).map(({ part }) => part ?? {});
    const steps = partsOf("step_finish");
    const lastStep = printed.slice(printed.findLastIndex(({ type }) => type === "step_start") + 1);
    const failure = printed.findLast(({ type }) => type === "error");
    const reason = steps.at(-1)?.reason ?? "stop";
    return {
      reply: partsOf("text", lastStep)
        .map(({ text }) => text)
        .join("\n"),
      error: failure
        ? (failure.error?.data?.message ?? failure)
        : reason !== "stop" && (reason === "length" ? "max_tokens" : reason),
      inputTokens: steps.flatMap(({ tokens }) => [tokens?.input, tokens?.cache?.read, tokens?.cache?.write]),
      outputTokens: steps.flatMap(({ tokens }) => [tokens?.output, tokens?.reasoning]),
      // It prints 0 for a model whose price it does not know.
      costUsd: sum(steps.map(({ cost }) => cost)) || undefined,
    };
  },
};
