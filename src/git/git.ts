import { execFile, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import type { Environment } from "../base/environment.ts";
import { QuorumError } from "../base/errors.ts";
import { findProgram } from "../base/files/find-program.ts";

export type GitContext = Readonly<{ root: string; env: Environment }>;
export type GitOptions = Readonly<{ input?: string | Uint8Array; env?: Environment; cwd?: string }>;
export type GitResult = Readonly<{ code: number; stdout: Buffer; stderr: string }>;

const FIXED_VARIABLES: Environment = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  // These would override our flags or change what a path means.
  GIT_DIFF_OPTS: undefined,
  GIT_EXTERNAL_DIFF: undefined,
  GIT_GLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_LITERAL_PATHSPECS: undefined,
  GIT_NOGLOB_PATHSPECS: undefined,
};

const gitByPath = new Map<string | undefined, string>();

/** Git's full path. Given its bare name, Windows would start a `git.exe` that lies in the reviewed repository. */
function findGit(env: Environment, cwd: string): string {
  const isWindows = process.platform === "win32";
  const path = env.PATH ?? env.Path;
  // Without a PATH, Node looks in the system's own folders.
  if (path === undefined && !isWindows) return "git";
  const found =
    gitByPath.get(path) ?? findProgram(isWindows ? "git.exe" : "git", path === undefined ? process.env : env, cwd);
  if (!found) throw cannotStart(cwd, "ENOENT");
  gitByPath.set(path, found);
  return found;
}

/** For a command that reads one name from each line of its input. */
export const asInput = (names: readonly string[]): string => names.map((name) => `${name}\n`).join("");

/** Runs git without a shell, and resolves whatever its exit code. */
export function runGit(context: GitContext, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const env = { ...context.env, ...FIXED_VARIABLES, ...options.env };
  const cwd = options.cwd ?? context.root;
  return new Promise((resolve, reject) => {
    const child = execFile(
      findGit(env, cwd),
      args,
      { cwd, env, encoding: "buffer", maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true },
      (error, stdout, stderr) => {
        if (typeof error?.code === "string") reject(cannotStart(cwd, error.code));
        else resolve({ code: error ? (error.code ?? 1) : 0, stdout, stderr: stderr.toString().trim() });
      },
    );
    // Git may leave before it has read everything; its exit code tells the story.
    child.stdin?.on("error", () => {}).end(options.input);
  });
}

/** Git's output as it comes, for more than fits in memory. Throws when git fails, and ends git if the reader leaves. */
export async function* streamGit(
  context: GitContext,
  args: readonly string[],
  input: string,
  goodCodes: readonly number[] = [0],
): AsyncGenerator<Buffer> {
  const env = { ...context.env, ...FIXED_VARIABLES };
  const child = spawn(findGit(env, context.root), args, { cwd: context.root, env, windowsHide: true });
  const complaint = text(child.stderr).catch(() => "");
  const ended = new Promise<number | null>((resolve) => child.on("error", () => resolve(null)).on("close", resolve));
  child.stdin.on("error", () => {}).end(input);
  try {
    yield* child.stdout;
    const code = await ended;
    if (code === null || !goodCodes.includes(code))
      throw failure(args, { code: code ?? 1, stderr: (await complaint).trim() });
  } finally {
    child.kill();
  }
}

function failure(args: readonly string[], { code, stderr }: Omit<GitResult, "stdout">): QuorumError {
  const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
  return new QuorumError(`git ${command} failed: ${stderr || `exit code ${code}`}`, "\nMend that, then try again.");
}

const cannotStart = (cwd: string, code: string): QuorumError =>
  existsSync(cwd)
    ? new QuorumError(`Cannot start git (${code}).`, "Install git and put it on your PATH.")
    : new QuorumError(`The folder ${cwd} does not exist.`, "Run Quorum inside a git repository.");

export async function gitBytes(context: GitContext, args: readonly string[], options?: GitOptions): Promise<Buffer> {
  const { code, stdout, stderr } = await runGit(context, args, options);
  if (code === 0) return stdout;
  throw failure(args, { code, stderr });
}

/** Git's output, less the last newline. Throws when git fails. */
export async function git(context: GitContext, args: readonly string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(context, args, options)).toString().replace(/\n$/, "");
}

/** The fields of a command that was given `-z`. */
export async function gitFields(context: GitContext, args: readonly string[], options?: GitOptions): Promise<string[]> {
  return (await gitBytes(context, args, options)).toString().split("\0").slice(0, -1);
}

/** For questions that git answers with its exit code: the output, or undefined for "no". */
export async function tryGit(
  context: GitContext,
  args: readonly string[],
  options?: GitOptions,
): Promise<string | undefined> {
  const { code, stdout } = await runGit(context, args, options);
  return code === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}
