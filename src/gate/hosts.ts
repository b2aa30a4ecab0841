/** A coding agent whose shell commands pass the gate. */
export type Host = Readonly<{
  title: string;
  vendor: string;
  event: string;
  tool: string;
  /** The folder of its settings, in the home folder or a project, and the file there that holds hooks. */
  folder: string;
  file: string;
  /** Variables that move the user's settings: by naming that folder itself, or the one that holds it. */
  folderVariable?: string;
  homeVariable?: string;
  /** The hook's fields in its settings, beside `type` and `command`. */
  fields: (timeoutSeconds: number) => object;
  /** What the user still has to do after `setup`. */
  nextStep: string;
  deny: (reason: string) => object;
}>;

const denyToolUse = (reason: string): object => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
});

export const HOSTS = {
  claude: {
    title: "Claude Code",
    vendor: "Anthropic",
    event: "PreToolUse",
    tool: "Bash",
    folder: ".claude",
    file: "settings.json",
    folderVariable: "CLAUDE_CONFIG_DIR",
    // `if` spares other commands the start of Node. `*commit*` would miss an alias such as `git ci`.
    fields: (timeout) => ({ if: "Bash(*git*)", timeout }),
    nextStep: "Restart any session that is open.",
    deny: denyToolUse,
  },
  codex: {
    title: "Codex",
    vendor: "OpenAI",
    event: "PreToolUse",
    tool: "Bash",
    folder: ".codex",
    file: "hooks.json",
    folderVariable: "CODEX_HOME",
    fields: (timeout) => ({ timeout }),
    nextStep: "Codex skips a new hook until you trust it: start `codex` and type /hooks.",
    deny: denyToolUse,
  },
  gemini: {
    title: "Gemini CLI",
    vendor: "Google",
    event: "BeforeTool",
    tool: "run_shell_command",
    folder: ".gemini",
    file: "settings.json",
    homeVariable: "GEMINI_CLI_HOME",
    fields: (timeout) => ({ name: "quorum", timeout: timeout * 1000 }),
    nextStep: "Restart any session that is open.",
    deny: (reason) => ({ decision: "deny", reason }),
  },
} as const satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;
export type GateName = HostName | "git";
export const GATE_NAMES = [...(Object.keys(HOSTS) as HostName[]), "git"] as const;
