import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { normalizeSpawnCommand } from "tinyexec";
import type { Environment } from "../base/environment.ts";
import { messageOf } from "../base/errors.ts";
import { findProgram } from "../base/files/find-program.ts";
import { onExit } from "../base/on-exit.ts";
import { decodeText, sliceText } from "../base/text/text.ts";
import { MAX_REPLY_BYTES } from "./reviewer.ts";

export type ProgramRun = Readonly<{
  program: string;
  args: readonly string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Environment;
  input?: string | undefined;
  signal?: AbortSignal | undefined;
  /** The most that it may write to standard output. */
  maxBytes?: number;
  /** Words on standard error after which waiting is of no use. It is then ended, as if it had failed by itself. */
  hopeless?: RegExp | undefined;
  onStart?: (processId: number) => void;
}>;

export type ProgramResult = Readonly<{
  ending: "exited" | "missing" | "not-started" | "aborted" | "too-much-output";
  /** Null unless it exited by itself. */
  code: number | null;
  stdout: string;
  /** The end of what it wrote there, or why it did not start. */
  stderr: string;
}>;

const KEPT_STDERR = 20_000;
/** Time to save a refreshed sign-in after being asked to stop, and for pipes to drain after the exit. */
const GRACE_MS = 1000;
const isWindows = process.platform === "win32";
/** By its full path, because Windows looks for a bare name in the current folder first. */
const TASKKILL = `${process.env.SystemRoot ?? "C:\\Windows"}\\System32\\taskkill.exe`;

function endGroup({ pid, exitCode }: ChildProcess, signal: "SIGTERM" | "SIGKILL"): void {
  if (pid === undefined) return;
  try {
    if (!isWindows) process.kill(-pid, signal);
    else if (exitCode === null) spawnSync(TASKKILL, ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  } catch {
    // Nobody is left in the group.
  }
}

/** Runs a program without a shell, in a process group that outlives neither the call nor Quorum. Never rejects. */
export async function runProgram(run: ProgramRun): Promise<ProgramResult> {
  const nothing = { code: null, stdout: "", stderr: "" };
  if (run.signal?.aborted) return { ...nothing, ending: "aborted" };
  const path = findProgram(run.program, run.env, run.cwd);
  if (!path) return { ...nothing, ending: "missing" };
  try {
    // The second keeps the program, too, from starting one that lies in the reviewed folder on Windows.
    const env = { ...run.env, QUORUM_REVIEWING: "1", NoDefaultCurrentDirectoryInExePath: "1" };
    const { command, args, options } = normalizeSpawnCommand(path, run.args, { cwd: run.cwd, env });
    return await watch(spawn(command, args, { ...options, detached: !isWindows, windowsHide: true }), run);
  } catch (error) {
    return { ...nothing, ending: "not-started", stderr: messageOf(error) };
  }
}

async function watch(child: ChildProcess, run: ProgramRun): Promise<ProgramResult> {
  const { input, signal, maxBytes = MAX_REPLY_BYTES } = run;
  const output: Buffer[] = [];
  let size = 0;
  let stderr = "";
  let ending: ProgramResult["ending"] = "exited";

  const afterGrace = (act: () => void): unknown => setTimeout(() => setImmediate(act), GRACE_MS).unref();
  function stop(reason: ProgramResult["ending"]): void {
    if (ending !== "exited") return;
    ending = reason;
    endGroup(child, "SIGTERM");
    afterGrace(() => child.exitCode === null && child.signalCode === null && endGroup(child, "SIGKILL"));
  }
  const abort = (): void => stop("aborted");
  signal?.addEventListener("abort", abort);
  // A group of its own does not get the terminal's Ctrl-C.
  const forget = onExit(() => endGroup(child, "SIGKILL"), { alwaysLast: true });

  if (child.pid !== undefined) run.onStart?.(child.pid);
  child.stdout?.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size > maxBytes) stop("too-much-output");
    else output.push(chunk);
  });
  child.stderr?.setEncoding("utf8").on("data", (chunk: string) => {
    stderr = sliceText(stderr + chunk, -KEPT_STDERR);
    if (run.hopeless?.test(stderr)) endGroup(child, "SIGKILL");
  });
  child.stdin?.on("error", () => {}).end(input);
  child.on("exit", () => {
    endGroup(child, "SIGKILL");
    // A daemon that left the group may still hold the pipes.
    afterGrace(() => {
      for (const stream of child.stdio) stream?.destroy();
    });
  });
  try {
    const code = await new Promise<number | null>((resolve, reject) => child.on("close", resolve).on("error", reject));
    return { ending, code: ending === "exited" ? code : null, stdout: decodeText(Buffer.concat(output)), stderr };
  } finally {
    signal?.removeEventListener("abort", abort);
    forget();
  }
}
