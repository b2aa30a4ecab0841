/** A coding agent whose shell commands pass the gate. */
export type Host = Readonly<{
  title: string;
  vendor: string;
  /** The events before a shell command, and at the end of a turn. */
  events: Readonly<{ commit: string; stop: string }>;
  /** Its tools that run shell commands. Each gets a hook of its own. */
  tools: readonly string[];
  /** On Windows that tool runs PowerShell, whatever its name. */
  usesPowerShellOnWindows?: true;
  /** The folder of its settings, in the home folder or a project, and the file there that holds hooks. */
  folder: string;
  file: string;
  /** The file that lists its MCP servers. */
  serversFile: string;
  /** Variables that move the user's settings: by naming that folder itself, or the one that holds it. */
  folderVariable?: string;
  homeVariable?: string;
  /** Its hooks stand right under their event, with no entry around them, in a file that must state its version. */
  hasFlatHooks?: true;
  /** The hook's fields in its settings, beside `type` and `command`. The stop hook has no tool. */
  fields: (timeoutSeconds: number, tool: string | undefined) => object;
  /** What the user still has to do after `setup`. */
  nextStep: string;
  deny: (reason: string) => object;
  /** The answer that makes it go on with its turn. */
  sendBack: (reason: string) => object;
  /** The field of an answer that the user sees. */
  noteField: string;
}>;

const blockStop = (reason: string): object => ({ decision: "block", reason });

const denyToolUse = (reason: string): object => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
});

export const HOSTS = {
  claude: {
    title: "Claude Code",
    vendor: "Anthropic",
    events: { commit: "PreToolUse", stop: "Stop" },
    tools: ["Bash", "PowerShell"],
    folder: ".claude",
    file: "settings.json",
    serversFile: ".claude.json",
    folderVariable: "CLAUDE_CONFIG_DIR",
    // `if` spares other commands the start of Node. `*commit*` would miss an alias such as `git ci`.
    fields: (timeout, tool) => ({ ...(tool && { if: `${tool}(*git*)` }), timeout }),
    nextStep: "Restart any session that is open.",
    deny: denyToolUse,
    sendBack: blockStop,
    noteField: "systemMessage",
  },
  codex: {
    title: "Codex",
    vendor: "OpenAI",
    events: { commit: "PreToolUse", stop: "Stop" },
    tools: ["Bash"],
    usesPowerShellOnWindows: true,
    folder: ".codex",
    file: "hooks.json",
    serversFile: "config.toml",
    folderVariable: "CODEX_HOME",
    fields: (timeout) => ({ timeout }),
    nextStep: "Codex skips a new hook until you trust it: start `codex` and type /hooks.",
    deny: denyToolUse,
    sendBack: blockStop,
    noteField: "systemMessage",
  },
  gemini: {
    title: "Gemini CLI",
    vendor: "Google",
    events: { commit: "BeforeTool", stop: "AfterAgent" },
    tools: ["run_shell_command"],
    usesPowerShellOnWindows: true,
    folder: ".gemini",
    file: "settings.json",
    serversFile: "settings.json",
    homeVariable: "GEMINI_CLI_HOME",
    fields: (timeout, tool) => ({ name: tool ? "quorum" : "quorum-stop", timeout: timeout * 1000 }),
    nextStep: "Restart any session that is open.",
    deny: (reason) => ({ decision: "deny", reason }),
    sendBack: (reason) => ({ decision: "deny", reason }),
    noteField: "systemMessage",
  },
  cursor: {
    title: "Cursor",
    // It runs the models of many vendors, and names the one in use in each call.
    vendor: "Cursor",
    events: { commit: "beforeShellExecution", stop: "stop" },
    tools: ["shell"],
    usesPowerShellOnWindows: true,
    folder: ".cursor",
    file: "hooks.json",
    serversFile: "mcp.json",
    hasFlatHooks: true,
    // Its matcher is tried on the command.
    fields: (timeout, tool) => ({ ...(tool && { matcher: "git" }), timeout }),
    nextStep: "Start a new chat in Cursor.",
    deny: (reason) => ({ permission: "deny", agent_message: reason }),
    sendBack: (reason) => ({ followup_message: reason }),
    noteField: "user_message",
  },
} as const satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;
export type GateName = HostName | "git";
export const GATE_NAMES = [...(Object.keys(HOSTS) as HostName[]), "git"] as const;

const VENDORS = { Anthropic: /claude/i, OpenAI: /codex|gpt/i, Google: /gemini/i, xAI: /grok/i };

/** Whose agent or model goes by this name. */
export const vendorNamedIn = (name: string): string | undefined =>
  Object.entries(VENDORS).find(([, pattern]) => pattern.test(name))?.[0];
