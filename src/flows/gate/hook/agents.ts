/** A coding agent whose shell commands pass the gate. */
export type Host = Readonly<{
  title: string;
  vendor: string;
  event: string;
  /** Its tools that run shell commands. Each gets a hook of its own. */
  tools: readonly string[];
  /** On Windows that tool runs PowerShell, whatever its name. */
  usesPowerShellOnWindows?: true;
  /** The folder of its settings, in the home folder or a project, and the file there that holds hooks. */
  folder: string;
  file: string;
  /** Variables that move the user's settings: by naming that folder itself, or the one that holds it. */
  folderVariable?: string;
  homeVariable?: string;
  /** The hook's fields in its settings, beside `type` and `command`. */
  fields: (timeoutSeconds: number, tool: string) => object;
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
    tools: ["Bash", "PowerShell"],
    folder: ".claude",
    file: "settings.json",
    folderVariable: "CLAUDE_CONFIG_DIR",
    // `if` spares other commands the start of Node. `*commit*` would miss an alias such as `git ci`.
    fields: (timeout, tool) => ({ if: `${tool}(*git*)`, timeout }),
    nextStep: "Restart any session that is open.",
    deny: denyToolUse,
  },
  codex: {
    title: "Codex",
    vendor: "OpenAI",
    event: "PreToolUse",
    tools: ["Bash"],
    usesPowerShellOnWindows: true,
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
    tools: ["run_shell_command"],
    usesPowerShellOnWindows: true,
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
