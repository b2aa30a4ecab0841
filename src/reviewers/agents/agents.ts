export type Agent = Readonly<{
  title: string;
  /** Who gets the code. */
  vendor: string;
  /** The user's settings for it, or the part of a model's name before the slash, choose the vendor. */
  hasManyVendors?: true;
  program: string;
  /** Its maker's npm package at the version that was tried, or its maker's install script. */
  install: Readonly<{ npm: string; version: string } | { script: string }>;
}>;

export type AgentKind = "claude" | "codex" | "gemini-cli" | "agy" | "grok" | "opencode" | "ante";

/** In the order in which they are proposed. */
export const AGENTS: Readonly<Record<AgentKind, Agent>> = {
  claude: {
    title: "Claude Code",
    vendor: "Anthropic",
    program: "claude",
    install: { npm: "@anthropic-ai/claude-code", version: "2.1.358" },
  },
  codex: { title: "Codex", vendor: "OpenAI", program: "codex", install: { npm: "@openai/codex", version: "0.177.3" } },
  "gemini-cli": {
    title: "Gemini CLI",
    vendor: "Google",
    program: "gemini",
    install: { npm: "@google/gemini-cli", version: "0.72.0" },
  },
  agy: {
    title: "Agy",
    vendor: "Google",
    program: "agy",
    install: { script: "https://antigravity.google/cli/install.sh" },
  },
  grok: { title: "Grok", vendor: "xAI", program: "grok", install: { npm: "@xai-official/grok", version: "1.0.41" } },
  opencode: {
    title: "opencode",
    vendor: "opencode's provider",
    hasManyVendors: true,
    program: "opencode",
    install: { npm: "opencode-ai", version: "1.19.5" },
  },
  ante: {
    title: "Ante",
    vendor: "Ante's provider",
    hasManyVendors: true,
    program: "ante",
    install: { script: "https://ante.run/install.sh" },
  },
};
