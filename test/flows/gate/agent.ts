import { sandboxWithModel } from "../../support/fixtures.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { reply, type Script } from "../../support/scripted-model.ts";

export const COMMIT = "git add -A && git commit -m 'Add the total'";
export const FAULTY = "export const total = (a, b) => a - b;\n";
export const FIXED = "export const total = (a, b) => a + b;\n";
/** Put together here, so that this file does not hold one. */
export const SECRET = `export const token = "${["ghp", "k3Jx9QmZ2vLw8RtYb5NcHd7FgS1aPe4UoI6q"].join("_")}";\n`;

export const BUG = {
  severity: "critical",
  title: "Subtracts instead of adding",
  description: "The total is the difference of its parts.",
  file: "total.ts",
  line: 1,
  quote: FAULTY.trim(),
  fix: FIXED.trim(),
};

/** Reports the bug as long as the change adds its line. */
export const findsBug: Script = ({ stage, text }) =>
  stage === "review" && text.includes(`+ ${BUG.quote}`) ? reply(BUG) : undefined;

type Options = { host?: string; session?: string; cwd?: string; env?: object; input?: object };

/** Calls the hook as an agent does before a shell command. */
export async function callHook(box: Sandbox, command = COMMIT, options: Options = {}) {
  const { host = "claude", session = "one", cwd = box.root, env } = options;
  const [hook_event_name, tool_name] = host === "gemini" ? ["BeforeTool", "run_shell_command"] : ["PreToolUse", "Bash"];
  const event = { session_id: session, cwd, hook_event_name, tool_name, tool_input: { command, ...options.input } };
  const result = await box.quorum(["hook", host], { input: JSON.stringify(event), env: { ...env } });
  if (result.code !== 0) throw new Error(`The hook ended with ${result.code}: ${result.stderr}`);
  const answer = JSON.parse(result.stdout || "{}");
  const feedback: string | undefined = answer.hookSpecificOutput?.permissionDecisionReason ?? answer.reason;
  return { answer, feedback, told: answer.systemMessage as string | undefined };
}

/** A repository with a faulty file that is not staged yet. No cache, so that every call shows. */
export async function faultyWork(script = findsBug, files = {}) {
  const { box, model } = await sandboxWithModel({ "README.md": "# Shop\n", ...files }, script);
  box.env.QUORUM_CACHE = "false";
  box.write({ "total.ts": FAULTY });
  return { box, model };
}

export const idIn = (feedback = "") => /\[id (\w+)\]/.exec(feedback)?.[1] ?? "";
