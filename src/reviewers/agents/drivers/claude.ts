import { variable } from "../../../base/environment.ts";
import { effortOnScale } from "../../api/effort.ts";
import { type Cloud, cloudVariables, isSwitchedOn } from "../clouds.ts";
import { parseOwnSettings, readOwnFile } from "../environment.ts";
import { type Driver, flag } from "./driver.ts";

const VARIABLES =
  /^(ANTHROPIC_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(OAUTH_TOKEN|USE_\w+|SKIP_\w+_AUTH|CLIENT_\w+|DISABLE_\w+|GIT_BASH_PATH)|DISABLE_(TELEMETRY|ERROR_REPORTING))$/;

const CLOUD_SWITCHES: Readonly<Record<string, Cloud>> = {
  CLAUDE_CODE_USE_BEDROCK: "aws",
  CLAUDE_CODE_USE_MANTLE: "aws",
  CLAUDE_CODE_USE_ANTHROPIC_AWS: "aws",
  CLAUDE_CODE_USE_FOUNDRY: "azure",
  CLAUDE_CODE_USE_VERTEX: "google",
  CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD: "google",
};

export const driver: Driver = {
  variables: VARIABLES,

  async setUp({ env }) {
    // `--restricted` skips the user's settings, and with them a gateway that the code must go through.
    const own = parseOwnSettings(await readOwnFile(env, "CLAUDE_CONFIG_DIR", ".claude", "settings.json"));
    const { apiKeyHelper, awsAuthRefresh, awsCredentialExport, gcpAuthRefresh, model, modelOverrides } = own;
    const signIn = { apiKeyHelper, awsAuthRefresh, awsCredentialExport, gcpAuthRefresh };
    const settings = { ...signIn, model, modelOverrides, env: own.env };
    const clouds = Object.entries(CLOUD_SWITCHES).filter(([name]) => isSwitchedOn(own.env?.[name] ?? env[name]));
    return {
      variables: clouds.flatMap(([, cloud]) => cloudVariables(cloud, env)),
      launch: ({ prompt, schema, model, effort, mayRead, file }) => ({
        args: [
          ...["-p", "--output-format", "json", "--json-schema", schema, "--no-session-persistence"],
          ...["--restricted", "--strict-mcp-config", "--disable-slash-commands"],
          ...["--settings", file("settings.json", JSON.stringify(settings))],
          ...["--tools", mayRead ? "Read,Grep,Glob" : "", "--effort", effortOnScale(effort, "low", "max")],
          ...flag("model", model),
        ],
        input: prompt,
        env: {
          CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
          CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
          CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
          CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
          CLAUDE_CODE_MAX_RETRIES: "2",
          DISABLE_AUTOUPDATER: "1",
          // A key would win over the subscription.
          ...(variable(env, "CLAUDE_CODE_OAUTH_TOKEN") ? { ANTHROPIC_API_KEY: undefined } : {}),
        },
      }),
    };
  },

  read(printed) {
    const result = printed.findLast((value) => value.type === "result" || "is_error" in value);
    if (!result) return undefined;
    const { usage, subtype = "success", stop_reason: stop } = result;
    const hasFailed = result.is_error || subtype !== "success";
    return {
      reply: result.structured_output ?? result.result,
      error: hasFailed ? result.result || result.errors || subtype : ["max_tokens", "refusal"].includes(stop) && stop,
      inputTokens: [usage?.input_tokens, usage?.cache_read_input_tokens, usage?.cache_creation_input_tokens],
      outputTokens: [usage?.output_tokens],
      costUsd: result.total_cost_usd,
    };
  },
};
