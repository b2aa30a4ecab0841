import { resolve } from "node:path";
import type { Environment } from "../../../base/environment.ts";
import { fieldsOf, parseJson } from "../../../base/text/json.ts";
import { printable } from "../../../base/text/printable.ts";
import { decodeText } from "../../../base/text/text.ts";
import type { Attempt, Decision } from "../attempt.ts";
import { fromPowerShell } from "../shell/powershell.ts";
import type { Host } from "./agents.ts";
import { reachesCommit } from "./foresee.ts";
import { MAX_HOOK_INPUT_BYTES, mentionsCommit } from "./may-commit.ts";

type HookCall = Readonly<{ host: Host; input: Buffer; cwd: string; env: Environment; hostTimeout: number | undefined }>;

const SILENCE: Decision = { notes: [] };

/** The reply to one tool call, or nothing. A pass carries no decision, so the user's own prompt still appears. */
export async function answerAgent(call: HookCall): Promise<object | undefined> {
  const { feedback, notes } = await decide(call);
  if (!feedback && notes.length === 0) return undefined;
  return {
    ...(feedback && call.host.deny(printable(feedback))),
    systemMessage: printable(`Quorum: ${notes.join("\n")}`),
  };
}

async function decide({ host, input, cwd, env, hostTimeout }: HookCall): Promise<Decision> {
  const anonymous: Attempt = { cwd, env, conversation: host.title, vendor: host.vendor, hostTimeout };
  if (input.length > MAX_HOOK_INPUT_BYTES) {
    return unreadable(`The hook's input is past the limit of ${MAX_HOOK_INPUT_BYTES / 1e6} MB.`, input, anonymous);
  }
  const event = fieldsOf(parseJson(decodeText(input)));
  const tool = fieldsOf(event.tool_input);
  const isOtherTool =
    typeof event.tool_name === "string" && !/^(bash|powershell|run_shell_command)$/i.test(event.tool_name);
  if (isOtherTool || /^(Post|After)/.test(textOf(event.hook_event_name))) return SILENCE;
  if (typeof tool.command !== "string") {
    return unreadable(`The hook's input is not the JSON of a shell command from ${host.title}.`, input, anonymous);
  }

  const attempt = {
    ...anonymous,
    cwd: resolve(cwd, textOf(event.cwd), textOf(tool.dir_path ?? tool.workdir)),
    // Subagents share their parent's session.
    conversation: [host.title, textOf(event.session_id), textOf(event.agent_id)].join("\n"),
  };
  const isPowerShell =
    /^powershell$/i.test(textOf(event.tool_name)) || (process.platform === "win32" && host.usesPowerShellOnWindows);
  const shell = { ...attempt, ...(isPowerShell ? fromPowerShell(tool.command) : { command: tool.command }) };
  if (!(await reachesCommit(shell).catch(() => true))) return SILENCE;
  return (await import("./judge-command.ts")).judgeCommand(shell, attempt);
}

/** Input that we cannot read is held against `on-error` only if it looks like a commit. */
async function unreadable(problem: string, input: Buffer, attempt: Attempt): Promise<Decision> {
  if (!/commit|--con/.test(input.toString()) || !mentionsCommit(input.toString().replaceAll("\\n", " "))) {
    return { notes: [`${problem} The command was not checked.`] };
  }
  return (await import("./judge-command.ts")).judgeUnreviewed(problem, attempt);
}

const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
