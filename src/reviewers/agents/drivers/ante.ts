import { parseOwnSettings, providerVariables, readOwnFile } from "../environment.ts";
import { type Driver, flag, UNFINISHED } from "./driver.ts";

/** `provider/model`, where the model's own name may hold further slashes. */
function splitModel(name: string | undefined): Readonly<{ provider?: string; model?: string }> {
  const [first, ...rest] = name?.split("/") ?? [];
  return rest.length > 0 ? { provider: first, model: rest.join("/") } : { model: first };
}

/** Built from its documentation alone. */
export const driver: Driver = {
  variables: /^ANTE_(HOME|TELEMETRY|LOCAL_PROVIDER_PORT|OPENAI_TRANSPORT)$/,
  needsSchemaInPrompt: true,
  attachesMentions: true,

  async setUp({ seat, env }) {
    // The `bare` profile has no MCP servers or skills, and also lacks the user's choice of provider.
    const own = parseOwnSettings(await readOwnFile(env, "ANTE_HOME", ".ante", "settings.json"));
    const provider = splitModel(seat.model).provider ?? own.provider;
    return {
      noToolsBecause: "run headless it approves every tool, so it gets none (untried with the real program)",
      variables: providerVariables(provider),
      launch: ({ prompt, model, effort }) => ({
        args: [
          ...["--profile", "bare", "--output-format", "json", "--no-skills", "--no-session-save", "--effort", effort],
          ...["--tools", "Read", "--exclude-tools", "Read"],
          ...flag("provider", provider),
          ...flag("model", splitModel(model).model ?? own.model),
          ...["-p", "Answer now, as the instructions say."],
        ],
        input: prompt,
      }),
    };
  },

  read(printed) {
    const valuesOf = (name: string) => printed.flatMap(({ event }) => event?.[name] ?? []);
    if (!printed.some(({ event }) => event)) return undefined;
    const status = valuesOf("TurnEnd").at(-1)?.status;
    const usages = valuesOf("UsageUpdate").map(({ usage }) => usage);
    return {
      reply: valuesOf("AgentMessage").at(-1),
      error: status !== "Completed" && !status?.Completed && (status ?? valuesOf("Error").at(-1) ?? UNFINISHED),
      inputTokens: usages.map((usage) => usage?.input_tokens),
      outputTokens: usages.map((usage) => usage?.output_tokens),
    };
  },
};
