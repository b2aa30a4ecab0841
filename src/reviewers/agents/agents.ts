import type { Environment } from "../../base/environment.ts";
import type { Driver } from "./drivers/driver.ts";

export type Agent = Readonly<{
  title: string;
  /** Who gets the code. */
  vendor: string;
  /** The user's settings for it, or the part of a model's name before the slash, choose the vendor. */
  hasManyVendors?: true;
  program: string;
  /** Its maker's npm package at the version that was tried, or its maker's install script. */
  install: Readonly<{ npm: string; version: string } | { script: string }>;
  /** Completes "To sign in, …". */
  signIn: string;
  /** Why it cannot review as it is set up here, if its settings tell. It is then not proposed. */
  whyUnusable?: (env: Environment) => Promise<string | undefined>;
  load: () => Promise<{ driver: Driver }>;
}>;

// In the order in which they are proposed.
const ROWS = {
  claude: {
    title: "Claude Code",
    vendor: "Anthropic",
    program: "claude",
    install: { npm: "@anthropic-ai/claude-code", version: "2.1.358" },
    signIn: "run `claude auth login`, or on a runner renew its token with `claude setup-token`",
    load: () => import("./drivers/claude.ts"),
  },
  codex: {
    title: "Codex",
    vendor: "OpenAI",
    program: "codex",
    install: { npm: "@openai/codex", version: "0.177.3" },
    signIn: "run `codex login`, and on a runner copy the new `auth.json` into its secret",
    load: () => import("./drivers/codex.ts"),
  },
  agy: {
    title: "Agy",
    vendor: "Google",
    program: "agy",
    install: { script: "https://antigravity.google/cli/install.sh" },
    signIn: "run `agy` and follow its prompts, and on a runner copy the new token into its secret",
    load: () => import("./drivers/agy.ts"),
  },
  "gemini-cli": {
    title: "Gemini CLI",
    vendor: "Google",
    program: "gemini",
    install: { npm: "@google/gemini-cli", version: "0.72.0" },
    signIn:
      "set GEMINI_API_KEY, or run `gemini` and choose Vertex AI or a company's account; a personal account needs `agy`",
    whyUnusable: async (env) => (await import("./drivers/gemini-sign-in.ts")).whyUnusable(env),
    load: () => import("./drivers/gemini-cli.ts"),
  },
  grok: {
    title: "Grok",
    vendor: "xAI",
    program: "grok",
    install: { npm: "@xai-official/grok", version: "1.0.41" },
    signIn: "run `grok login`, and on a runner copy the secret again: local use of a sign-in ends its copies",
    load: () => import("./drivers/grok.ts"),
  },
  opencode: {
    title: "opencode",
    vendor: "opencode's provider",
    hasManyVendors: true,
    program: "opencode",
    install: { npm: "opencode-ai", version: "1.19.5" },
    signIn: "run `opencode auth login`, or name `opencode:PROVIDER/MODEL` and set that provider's key",
    load: () => import("./drivers/opencode.ts"),
  },
  ante: {
    title: "Ante",
    vendor: "Ante's provider",
    hasManyVendors: true,
    program: "ante",
    install: { script: "https://ante.run/install.sh" },
    signIn: "run `ante` and type `/connect`, or name `ante:PROVIDER/MODEL` and set that provider's key",
    load: () => import("./drivers/ante.ts"),
  },
} satisfies Record<string, Agent>;

export type AgentKind = keyof typeof ROWS;

export const AGENTS: Readonly<Record<AgentKind, Agent>> = ROWS;

export const installCommand = ({ install }: Agent): string =>
  "npm" in install ? `npm install -g ${install.npm}` : `curl -fsSL ${install.script} | bash`;
