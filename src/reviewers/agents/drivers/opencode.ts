import { sum } from "../../../base/collections.ts";
import { variable } from "../../../base/environment.ts";
import { effortOnScale } from "../../api/effort.ts";
import { parseOwnSettings } from "../environment.ts";
import { type Driver, flag, type Printed } from "./driver.ts";
import { variablesOfProvider } from "./opencode-provider.ts";

const READING = { read: "allow", grep: "allow", glob: "allow", external_directory: "deny" };

/** It would retry these until the timeout. */
const SPENT_QUOTA = /insufficient.(quota|balance)|usage.limit|credit balance|quota.*(billing|per.?day)/i;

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

function errorOf(event: Printed, finish: string | undefined, stderr: string): unknown {
  const logged = stderr.match(/(?<=\berror(\.error)?=")(\\.|[^"\\])+/g)?.at(-1);
  // Of its own errors it prints only "Unexpected server error".
  if (event) return (event.error?.name === "UnknownError" && logged) || (event.error?.data?.message ?? event);
  if (finish === "stop") return undefined;
  return finish === "length" ? "max_tokens" : (logged ?? finish);
}

export const driver: Driver = {
  variables: /^OPENCODE_(API_KEY|CONFIG|CONFIG_DIR|AUTH_CONTENT|MODELS_\w+|DISABLE_\w+)$/,
  needsSchemaInPrompt: true,

  async setUp({ seat, env }) {
    const own = parseOwnSettings(variable(env, "OPENCODE_CONFIG_CONTENT") ?? "");
    return {
      variables: await variablesOfProvider(seat.model, env),
      launch: ({ prompt, model, effort, mayRead }) => ({
        args: [
          // With a title, it spends no call on making one up.
          ...["run", "--pure", "--format", "json", "--agent", "quorum", "--title", "Quorum review"],
          ...["--variant", effortOnScale(effort, "low", "high"), "--print-logs", "--log-level", "ERROR"],
          ...flag("model", model),
        ],
        input: prompt,
        hopeless: SPENT_QUOTA,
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

  read(printed, stderr) {
    const eventsOf = (wanted: string, events = printed) => events.filter(({ type }) => type === wanted);
    const error = errorOf(eventsOf("error").at(-1), eventsOf("step_finish").at(-1)?.part?.reason, stderr);
    if (!error && !printed.some(({ part }) => part)) return undefined;
    const steps = eventsOf("step_finish").map(({ part }) => part ?? {});
    const lastStep = printed.slice(printed.findLastIndex(({ type }) => type === "step_start") + 1);
    return {
      reply: eventsOf("text", lastStep)
        .map(({ part }) => part?.text)
        .join("\n"),
      error,
      inputTokens: steps.flatMap(({ tokens }) => [tokens?.input, tokens?.cache?.read, tokens?.cache?.write]),
      outputTokens: steps.flatMap(({ tokens }) => [tokens?.output, tokens?.reasoning]),
      // It prints 0 for a model whose price it does not know.
      costUsd: sum(steps.map(({ cost }) => cost)) || undefined,
    };
  },
};
