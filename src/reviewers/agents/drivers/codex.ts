import { effortOnScale } from "../../api/effort.ts";
import { parsePrinted } from "../read-output.ts";
import { readConfigs, variablesOfProvider } from "./codex-provider.ts";
import { confinedProfile, setting, whyNotConfined } from "./codex-sandbox.ts";
import { type Driver, flag, type Surroundings, UNFINISHED } from "./driver.ts";

const UNWANTED_FEATURES = [
  ...["hooks", "apps", "plugins", "multi_agent", "memories", "goals", "tool_suggest", "shell_snapshot", "sleep_tool"],
  ...["view_image", "image_generation", "browser_use", "computer_use", "unbounded_connection_retries"],
];

// Not `--disable`, which fails on a feature that another version lacks.
const FIXED_SETTINGS = [
  ...UNWANTED_FEATURES.flatMap((name) => setting(`features.${name}`, "false")),
  ...setting("agents.enabled", "false"),
  ...setting("approval_policy", '"never"'),
  ...setting("web_search", '"disabled"'),
  ...setting("notify", "[]"),
  ...setting("project_doc_max_bytes", "0"),
  ...setting("allow_login_shell", "false"),
  ...setting("shell_environment_policy.inherit", '"core"'),
];

/** The user's settings stay, for their model and provider. Their MCP servers run outside the sandbox, so they go. */
async function withoutMcpServers({ run }: Surroundings, config: string): Promise<string[]> {
  if (!config.includes("mcp_servers")) return [];
  const { code, stdout } = await run(["mcp", "list", "--json", ...FIXED_SETTINGS]);
  if (code !== 0)
    throw new Error(
      "Codex cannot list its MCP servers, so they cannot be turned off. Mend what `codex mcp list` reports.",
    );
  const servers = parsePrinted(stdout).map(({ name }) => `${JSON.stringify(name)}={enabled=false}`);
  return setting("mcp_servers", `{${servers.join(",")}}`);
}

export const driver: Driver = {
  variables: /^(CODEX_(HOME|API_KEY|ACCESS_TOKEN|CA_CERTIFICATE)|OPENAI_(API_KEY|BASE_URL|ORGANIZATION|PROJECT))$/,

  async setUp(surroundings) {
    const { seat, env, program } = surroundings;
    const configs = await readConfigs(env);
    const confined = confinedProfile(program);
    const loosened = seat.sandbox === "read-only" ? undefined : seat.sandbox;
    const [noServers, noToolsBecause] = await Promise.all([
      withoutMcpServers(surroundings, configs.join("\n")),
      loosened === "danger-full-access" ? undefined : whyNotConfined(surroundings, confined),
    ]);
    return {
      noToolsBecause,
      reach: loosened
        ? `the prompt and every file of yours, because \`codex-sandbox\` is ${loosened}`
        : "the prompt, an export of the reviewed tree, and system folders such as /usr and /etc",
      variables: variablesOfProvider(configs, env),
      launch: ({ prompt, schema, model, effort, mayRead, file }) => ({
        args: [
          ...["exec", "--json", "--ephemeral", "--skip-git-repo-check", "--ignore-rules"],
          ...["--output-schema", file("schema.json", schema), ...FIXED_SETTINGS, ...noServers],
          ...(loosened && mayRead ? ["--sandbox", loosened] : confined),
          ...setting("features.shell_tool", String(mayRead)),
          ...setting("model_reasoning_effort", `"${effortOnScale(effort, "low", "xhigh")}"`),
          ...flag("model", model),
          "-",
        ],
        input: prompt,
      }),
    };
  },

  read(printed) {
    if (!printed.some(({ type }) => /^(thread|turn|item)\.|^error$/.test(type))) return undefined;
    const end = printed.findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
    // An `error` event alone may be a retry that went on to succeed.
    const error = end?.error?.message ?? printed.findLast(({ type }) => type === "error")?.message ?? UNFINISHED;
    return {
      reply: printed.findLast(({ item }) => item?.type === "agent_message")?.item.text,
      error: end?.type !== "turn.completed" && error,
      inputTokens: [end?.usage?.input_tokens],
      outputTokens: [end?.usage?.output_tokens],
    };
  },
};
