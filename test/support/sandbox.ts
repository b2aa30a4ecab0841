import { execFileSync, spawn } from "node:child_process";
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import which from "which";

export const BUNDLE = resolve(import.meta.dirname, "../../.scratch/dist");
export const isWindows = process.platform === "win32";

type Env = Record<string, string | undefined>;
export type Files = Record<string, string | Uint8Array | null>;
export type RunOptions = { env?: Env; cwd?: string; input?: string | Uint8Array };
export type RunResult = { code: number | null; stdout: string; stderr: string };

/** A PATH that holds node, git and a few shell tools, and so no coding agent of this machine. */
function makePath(bin: string): string {
  if (isWindows) return [bin, dirname(process.execPath), dirname(which.sync("git"))].join(delimiter);
  symlinkSync(process.execPath, join(bin, "node"));
  for (const tool of "git sh bash env cat sed grep sleep dirname basename uname mkdir rm mv cp ls tr".split(" ")) {
    symlinkSync(which.sync(tool), join(bin, tool));
  }
  return bin;
}

/** A git repository with a home folder and an environment of its own, all built from nothing. */
export function createSandbox(files?: Files, bundle = BUNDLE) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "quorum-test-")));
  const [root, home, bin, temp] = ["repo", "home", "bin", "tmp"].map((name) => join(folder, name));
  for (const path of [root, home, bin, temp]) mkdirSync(path);
  const env: Env = {
    HOME: home,
    PATH: makePath(bin),
    TMPDIR: temp,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
    ...(isWindows
      ? { USERPROFILE: home, TEMP: temp, SystemRoot: process.env.SystemRoot, PATHEXT: process.env.PATHEXT }
      : {}),
  };

  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: root, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 }).trim();

  /** Writes files from the repository's root; null deletes one. */
  function write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      const path = resolve(root, name);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path, { recursive: true });
      else writeFileSync(path, content);
    }
  }

  function commit(files: Files = {}, message = "Change files") {
    write(files);
    git("add", "-A");
    git("commit", "-q", "--allow-empty", "-m", message);
    return git("rev-parse", "HEAD");
  }

  /** Starts a program. The promise also carries its `child`. */
  function run(program: string, args: string[], options: RunOptions = {}) {
    const child = spawn(program, args, { cwd: resolve(root, options.cwd ?? "."), env: { ...env, ...options.env } });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (chunk) => {
        output[name] += chunk;
      });
    }
    child.stdin.on("error", () => {}).end(options.input);
    const ended = new Promise<RunResult>((done, fail) => {
      child.on("error", fail).on("close", (code) => done({ code, ...output }));
    });
    return Object.assign(ended, { child });
  }

  const quorum = (args: string[] = [], options?: RunOptions) =>
    run(process.execPath, [join(bundle, "quorum.cjs"), ...args], options);

  /** Runs a command with `--format json` and parses what it prints. */
  async function report(args: string[] = [], options?: RunOptions) {
    const result = await quorum([...args, "--format", "json"], options);
    if (!result.stdout) throw new Error(`No report, exit ${result.code}: ${result.stderr}`);
    return { ...result, report: JSON.parse(result.stdout) };
  }

  /** Puts a Node script on the PATH, as a stand-in for some program. */
  function addProgram(name: string, script: string) {
    writeFileSync(join(bin, name), `#!/usr/bin/env node\n${script}`);
    chmodSync(join(bin, name), 0o755);
    if (isWindows) writeFileSync(join(bin, `${name}.cmd`), `@node "%~dp0${name}" %*`);
    return join(bin, name);
  }

  const read = (name: string) => readFileSync(resolve(root, name), "utf8");
  /** Makes the next review a first one, which knows no open findings. */
  const forgetFindings = () => rmSync(join(root, ".git/quorum/findings.json"), { force: true });
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

  git("init", "-q", "-b", "main");
  if (files) commit(files, "Start");
  return {
    folder,
    root,
    home,
    bin,
    temp,
    env,
    git,
    write,
    read,
    commit,
    run,
    quorum,
    report,
    addProgram,
    forgetFindings,
    remove,
  };
}

export type Sandbox = ReturnType<typeof createSandbox>;
