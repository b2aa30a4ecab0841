import { cloudVariables } from "../clouds.ts";
import { type Driver, flag, type Printed } from "./driver.ts";
import { signInOf } from "./gemini-sign-in.ts";

// Its read tools refuse paths outside the working folder. A tool that a policy denies is not even offered.
const DENY_ALL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 998\n';
const ALLOW_READING =
  '[[rule]]\ntoolName = ["read_file", "grep_search", "glob", "list_directory"]\ndecision = "allow"\npriority = 999\n';

export const driver: Driver = {
  variables:
    /^(GEMINI_(API_KEY(_AUTH_MECHANISM)?|MODEL|CLI_(HOME|CUSTOM_HEADERS|USE_COMPUTE_ADC)|CLI_SYSTEM_\w+_PATH|TELEMETRY_ENABLED)|GOOGLE_(API_KEY|CLOUD_(PROJECT|PROJECT_ID|LOCATION)|GENAI_\w+|(GEMINI|VERTEX)_BASE_URL)|CLOUD_SHELL)$/,
  needsSchemaInPrompt: true,
  attachesMentions: true,

  setUp: async ({ env }) => ({
    variables: (await signInOf(env)) === "cloud" ? cloudVariables("google", env) : [],
    launch: ({ prompt, model, mayRead, file }) => ({
      args: [
        ...["--output-format", "json", "--skip-trust", "--approval-mode", "default"],
        ...["--policy", file("policy.toml", DENY_ALL + (mayRead ? ALLOW_READING : ""))],
        ...["--extensions", "none", "--allowed-mcp-server-names", "none"],
        ...flag("model", model),
        ...["-p", "Answer now, as the instructions say."],
      ],
      input: prompt,
      // Else it starts itself a second time, for a larger heap, and may open a browser to sign in.
      env: { GEMINI_CLI_NO_RELAUNCH: "true", NO_BROWSER: "true" },
    }),
  }),

  read(printed) {
    const result = printed.findLast((value) => "response" in value || "error" in value);
    if (!result) return undefined;
    const tokens = Object.values<Printed>(result.stats?.models ?? {}).map((model) => model.tokens);
    return {
      reply: result.response,
      error: result.error?.message ?? result.error,
      inputTokens: tokens.map((count) => count?.prompt),
      outputTokens: tokens.flatMap((count) => [count?.candidates, count?.thoughts]),
    };
  },
};
