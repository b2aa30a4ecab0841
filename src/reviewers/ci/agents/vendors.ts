import type { Environment } from "../../../base/environment.ts";
import type { Fields } from "../../../base/text/json.ts";
import type { Settings } from "../../../settings/options/table.ts";
import type { ApiKind } from "../../../settings/providers.ts";
import type { AgentKind } from "../../agents/agents.ts";
import type { Seat } from "../../reviewer.ts";

/** What the inputs say about one vendor's seat, and how its agent signs in. */
export type Vendor = Readonly<{
  /** The seat's name in the report and the outputs. */
  name: string;
  auth: "auto" | "api" | "cli";
  model: string | undefined;
  notesKey: `${"claude" | "openai" | "gemini" | "grok"}ContextFile`;
  api: ApiKind;
  apiKey?: string | undefined;
  agent: AgentKind;
  program: string | undefined;
  sandbox?: string | undefined;
  /** A subscription's credential that travels in a variable. */
  token?: Readonly<{ variable: string; value: string | undefined }>;
  /** One that lies in the agent's home. `adapt` brings it into the form that the agent reads. */
  file?: Readonly<{ input: string; path: string; text: string | undefined; adapt?: (json: Fields) => Fields }>;
  keptHome?: string | undefined;
  homeVariables: (home: string) => Environment;
  /** Variables that would win over the subscription. */
  rivals: readonly string[];
}>;

/** Grok looks under its own client's name, then under this one, so a sign-in made by another version still counts. */
const GROK_FALLBACK_SCOPE = "https://accounts.x.ai/sign-in";

function withFallbackScope(scopes: Fields): Fields {
  const signIn = Object.entries(scopes).find(([scope]) => scope.startsWith("https://auth.x.ai"));
  return signIn ? { [GROK_FALLBACK_SCOPE]: signIn[1], ...scopes } : scopes;
}

/** Agy reads its token from a file, not the keyring, only when it believes that it runs over SSH. */
const AS_OVER_SSH: Environment = {
  SSH_CONNECTION: "127.0.0.1 0 127.0.0.1 22",
  SSH_CLIENT: "127.0.0.1 0 22",
  DBUS_SESSION_BUS_ADDRESS: undefined,
};

export const vendorsOf = (settings: Settings): Vendor[] => [
  {
    name: "claude",
    auth: settings.claudeAuth,
    model: settings.claudeModel,
    notesKey: "claudeContextFile",
    api: "anthropic",
    apiKey: settings.anthropicApiKey,
    agent: "claude",
    program: settings.claudeCliPath,
    token: { variable: "CLAUDE_CODE_OAUTH_TOKEN", value: settings.claudeCodeOauthToken },
    homeVariables: (home) => ({ CLAUDE_CONFIG_DIR: home }),
    rivals: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
  },
  {
    name: "openai",
    auth: settings.openaiAuth,
    model: settings.openaiModel,
    notesKey: "openaiContextFile",
    api: "openai",
    apiKey: settings.openaiApiKey,
    agent: "codex",
    program: settings.codexCliPath,
    sandbox: settings.codexSandbox,
    token: { variable: "CODEX_ACCESS_TOKEN", value: settings.codexAccessToken },
    file: { input: "codex-auth-json", path: "auth.json", text: settings.codexAuthJson },
    keptHome: settings.codexHome,
    homeVariables: (home) => ({ CODEX_HOME: home }),
    rivals: ["OPENAI_API_KEY", "CODEX_API_KEY"],
  },
  {
    name: "gemini",
    auth: settings.agyAuth,
    model: settings.geminiModel,
    notesKey: "geminiContextFile",
    api: "gemini",
    apiKey: settings.geminiApiKey,
    agent: "agy",
    program: settings.agyCliPath,
    file: {
      input: "agy-auth-json",
      path: ".gemini/jetski-standalone-oauth-token",
      text: settings.agyAuthJson,
      adapt: (json) => ("token" in json ? json : { token: json, auth_method: "consumer" }),
    },
    keptHome: settings.agyHome,
    homeVariables: (home) => ({ HOME: home, USERPROFILE: home, ...AS_OVER_SSH }),
    rivals: ["GEMINI_API_KEY"],
  },
  {
    name: "grok",
    auth: settings.grokAuth,
    model: settings.grokModel,
    notesKey: "grokContextFile",
    api: "xai",
    agent: "grok",
    program: settings.grokCliPath,
    file: { input: "grok-auth-json", path: "auth.json", text: settings.grokAuthJson, adapt: withFallbackScope },
    keptHome: settings.grokHome,
    homeVariables: (home) => ({ GROK_HOME: home }),
    rivals: ["XAI_API_KEY"],
  },
];

export const hasSubscription = ({ token, file, keptHome }: Vendor): boolean =>
  Boolean(token?.value || file?.text || keptHome);

export const vendorFor = ({ kind }: Pick<Seat, "kind">, settings: Settings): Vendor | undefined =>
  vendorsOf(settings).find(({ api, agent }) => kind === api || kind === agent);
