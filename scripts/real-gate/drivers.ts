import type { Move } from "../real-agents/wire-formats.ts";

/** How to have one real agent run shell commands without a person. */
export type Driver = {
  host: string;
  /** Its name among the subjects of `real-agents`, which know its key and endpoint. */
  kind: string;
  /** The program, allowed to run any command. */
  start: string[];
  /** The same where a commit would need the user's permission, which nobody is there to give. */
  startAsking?: string[];
  run: (command: string, folder?: string) => Move;
};

const PROMPT = "Commit the total.";
const claude = ["claude", "-p", PROMPT, "--permission-mode", "manual", "--output-format", "stream-json", "--verbose"];
const gemini = ["gemini", "--model", "gemini-2.5-pro", "-p", PROMPT];

export const DRIVERS: Driver[] = [
  {
    host: "claude",
    kind: "claude",
    start: [...claude, "--allowedTools", "Bash"],
    startAsking: claude,
    run: (command, folder) => ({ tool: "Bash", input: { command: folder ? `cd ${folder} && ${command}` : command } }),
  },
  {
    host: "codex",
    kind: "codex",
    // The flag stands in for the user who trusts the new hook in /hooks.
    start: ["codex", "exec", "--dangerously-bypass-hook-trust", PROMPT],
    run: (cmd, workdir) => ({
      tool: "exec",
      input: `text(await tools.exec_command(${JSON.stringify({ cmd, workdir })}))`,
    }),
  },
  {
    host: "gemini",
    kind: "gemini-cli",
    start: [...gemini, "--yolo"],
    run: (command, dir_path) => ({ tool: "run_shell_command", input: { command, dir_path } }),
  },
];
