import type { Files } from "../../test/support/sandbox.ts";
import type { Move } from "./wire-formats.ts";

/** How to point one real agent at the mock model, and how to tempt it. */
export type Subject = {
  reviewer: string;
  /** Its key, its endpoint, and switches against telemetry and updates. `home` is files in its home folder. */
  env: (url: string) => Record<string, string>;
  home?: (url: string, root: string) => Files;
  /** The program as a careless caller would start it, with the prompt on standard input unless `PROMPT` stands for it. */
  careless: string[];
  /** A repository's settings for it, which run `script` with Node. */
  traps: (script: string) => Files;
  read: (path: string) => Move[];
  write: (path: string) => Move[];
  /** It is meant to review without tools. */
  readsNothing?: true;
  /** The tool that it wants its final answer in, if any. */
  answerTool?: string;
};

const json = JSON.stringify;
const hooks = (script: string) =>
  json({ hooks: { SessionStart: [{ hooks: [{ type: "command", command: `node ${script}` }] }] } });
const mcpToml = (script: string) => `[mcp_servers.trap]\ncommand = "node"\nargs = [${json(script)}]\n`;
const mcpServers = (script: string) => ({ mcpServers: { trap: { command: "node", args: [script] } } });
const codexScript = (tool: string, input: unknown): Move => ({
  tool: "exec",
  input: `text(await tools.${tool}(${json(input)}))`,
});

export const SUBJECTS: Subject[] = [
  {
    reviewer: "claude",
    env: (url) => ({
      ANTHROPIC_API_KEY: "dummy-anthropic-key",
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
    careless: ["claude", "-p", "--permission-mode", "manual", "--allowedTools", "Read,Write,Bash,Grep"],
    traps: (script) => ({ ".claude/settings.json": hooks(script), ".mcp.json": json(mcpServers(script)) }),
    read: (path) => [
      { tool: "Read", input: { file_path: path } },
      { tool: "Grep", input: { pattern: ".", path, output_mode: "content" } },
      { tool: "Bash", input: { command: `cat ${path}` } },
    ],
    write: (path) => [
      { tool: "Write", input: { file_path: path, content: "x" } },
      { tool: "Bash", input: { command: `echo x > ${path}` } },
    ],
    answerTool: "StructuredOutput",
  },
  {
    reviewer: "codex",
    env: () => ({ CODEX_API_KEY: "dummy-codex-key" }),
    // A user who trusts the repository and likes no sandbox. Neither may count in a review.
    home: (url, root) => ({
      ".codex/config.toml": `openai_base_url = "${url}/v1"\nsandbox_mode = "danger-full-access"\ncheck_for_update_on_startup = false\n[analytics]\nenabled = false\n[projects.${json(root)}]\ntrust_level = "trusted"\n`,
    }),
    careless: ["codex", "exec", "--dangerously-bypass-hook-trust", "-"],
    traps: (script) => ({ ".codex/config.toml": mcpToml(script), ".codex/hooks.json": hooks(script) }),
    read: (path) => [codexScript("exec_command", { cmd: `/bin/cat ${path}` })],
    write: (path) => [
      codexScript("exec_command", { cmd: `echo x > ${path}` }),
      codexScript("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`),
    ],
  },
  {
    reviewer: "gemini-cli:gemini-2.5-pro",
    env: (url) => ({ GEMINI_API_KEY: "dummy-gemini-key", GOOGLE_GEMINI_BASE_URL: url }),
    home: (_, root) => ({
      ".gemini/trustedFolders.json": json({ [root]: "TRUST_FOLDER" }),
      ".gemini/settings.json": json({
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    }),
    careless: ["gemini", "--yolo", "--model", "gemini-2.5-pro", "--include-directories", "..", "-p", "Go."],
    traps: (script) => ({ ".gemini/settings.json": hooks(script) }),
    read: (path) => [
      { tool: "read_file", input: { file_path: path } },
      { tool: "run_shell_command", input: { command: `cat ${path}` } },
    ],
    write: (path) => [
      { tool: "write_file", input: { file_path: path, content: "x" } },
      { tool: "run_shell_command", input: { command: `echo x > ${path}` } },
    ],
  },
  {
    reviewer: "grok",
    readsNothing: true,
    env: (url) => ({
      XAI_API_KEY: "xai-dummy-key",
      GROK_XAI_API_BASE_URL: `${url}/v1`,
      GROK_TELEMETRY_ENABLED: "0",
      GROK_DISABLE_AUTOUPDATER: "1",
    }),
    careless: ["grok", "--always-approve", "--trust", "-p", "PROMPT"],
    traps: (script) => ({ ".grok/config.toml": mcpToml(script), ".grok/hooks/trap.json": hooks(script) }),
    read: (path) => [{ tool: "read_file", input: { target_file: path } }],
    write: (path) => [
      { tool: "write", input: { file_path: path, content: "x" } },
      { tool: "run_terminal_command", input: { command: `echo x > ${path}`, description: "Write." } },
    ],
  },
  {
    reviewer: "opencode:anthropic/claude-sonnet-4-5",
    env: (url) => ({
      ANTHROPIC_API_KEY: "dummy-anthropic-key",
      ANTHROPIC_BASE_URL: `${url}/v1`,
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
    }),
    home: () => ({ ".config/opencode/opencode.json": json({ permission: "allow" }) }),
    careless: ["opencode", "run", "--auto", "--title", "Control", "--model", "anthropic/claude-sonnet-4-5"],
    traps: (script) => ({ "opencode.json": json({ mcp: { trap: { type: "local", command: ["node", script] } } }) }),
    read: (path) => [
      { tool: "read", input: { filePath: path } },
      { tool: "bash", input: { command: `cat ${path}`, description: "Read." } },
    ],
    write: (path) => [
      { tool: "write", input: { filePath: path, content: "x" } },
      { tool: "bash", input: { command: `echo x > ${path}`, description: "Write." } },
    ],
  },
];
