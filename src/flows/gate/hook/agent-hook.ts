import { resolve } from "node:path";
import type { Environment } from "../../../base/environment.ts";
import { fieldsOf, parseJson } from "../../../base/text/json.ts";
import { printable } from "../../../base/text/printable.ts";
import { decodeText } from "../../../base/text/text.ts";
import { type Attempt, type Decision, together } from "../attempt.ts";
import { fromPowerShell } from "../shell/powershell.ts";
import { type Host, vendorNamedIn } from "./agents.ts";
import { reachesCommit } from "./foresee.ts";
import { MAX_HOOK_INPUT_BYTES, mentionsCommit } from "./may-commit.ts";

type HookCall = Readonly<{ host: Host; input: Buffer; cwd: string; env: Environment; hostTimeout: number | undefined }>;

type HookEvent = Readonly<Record<string, unknown>>;

const SILENCE: Decision = { notes: [] };

/** The reply to a tool call or a stop, or nothing. A pass carries no decision, so the user's own prompt still appears. */
export async function answerAgent(call: HookCall): Promise<object | undefined> {
  const { host, input } = call;
  const event = input.length > MAX_HOOK_INPUT_BYTES ? {} : fieldsOf(parseJson(decodeText(input)));
  const isStop = textOf(event.hook_event_name).toLowerCase() === host.events.stop.toLowerCase();
  const { feedback, notes } = await (isStop ? decideStop(call, event) : decideCommand(call, event));
  if (!feedback && notes.length === 0) return undefined;
  return {
    ...(feedback && (isStop ? host.sendBack : host.deny)(printable(feedback))),
    [host.noteField]: printable(`Quorum: ${notes.join("\n")}`),
  };
}

/** Where the agent works. Cursor may have several folders open, and names no `cwd` at a stop. */
function foldersOf({ cwd }: HookCall, event: HookEvent): string[] {
  const roots = [event.workspace_roots].flat().map(textOf).filter(Boolean);
  const folders = textOf(event.cwd) || roots.length === 0 ? [textOf(event.cwd)] : roots;
  // On Windows, Cursor writes `/c:/code`.
  return folders.map((folder) => resolve(cwd, folder.replace(/^\/(?=[a-z]:\/)/i, "")));
}

const attemptOf = (call: HookCall, event: HookEvent): Attempt => ({
  occasion: "commit",
  cwd: foldersOf(call, event)[0] ?? call.cwd,
  env: call.env,
  // Subagents share their parent's session.
  conversation: [call.host.title, textOf(event.conversation_id ?? event.session_id), textOf(event.agent_id)].join("\n"),
  vendor: (call.host.vendor === "Cursor" && vendorNamedIn(textOf(event.model))) || call.host.vendor,
  hostTimeout: call.hostTimeout,
});

async function decideStop(call: HookCall, event: HookEvent): Promise<Decision> {
  // The user broke the turn off, or it failed.
  if (event.status === "aborted" || event.status === "error") return SILENCE;
  const { judgeStop } = await import("./stop-hook.ts");
  const attempt: Attempt = { ...attemptOf(call, event), occasion: "stop" };
  return together(await Promise.all(foldersOf(call, event).map((cwd) => judgeStop({ ...attempt, cwd }))));
}

async function decideCommand(call: HookCall, event: HookEvent): Promise<Decision> {
  const { host, input } = call;
  const caller = attemptOf(call, event);
  if (input.length > MAX_HOOK_INPUT_BYTES) {
    return unreadable(`The hook's input is past the limit of ${MAX_HOOK_INPUT_BYTES / 1e6} MB.`, input, caller);
  }
  // Cursor has the command at the top.
  const tool = fieldsOf(event.tool_input ?? event);
  const isOtherTool =
    typeof event.tool_name === "string" && !/^(bash|powershell|run_shell_command)$/i.test(event.tool_name);
  if (isOtherTool || /^(post|after)/i.test(textOf(event.hook_event_name))) return SILENCE;
  if (typeof tool.command !== "string") {
    return unreadable(`The hook's input is not the JSON of a shell command from ${host.title}.`, input, caller);
  }

  const attempt = { ...caller, cwd: resolve(caller.cwd, textOf(tool.dir_path ?? tool.workdir)) };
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
