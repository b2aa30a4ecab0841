import { readdirSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { homedir, totalmem } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../../base/environment.ts";
import { findProgram } from "../../../base/files/find-program.ts";
import { withScratchFolder } from "../../../base/files/scratch-folder.ts";
import { sliceText } from "../../../base/text/text.ts";
import type { Finding } from "../../../finding/report.ts";
import { git } from "../../../git/git.ts";
import { withScratchIndex } from "../../../git/scratch-index.ts";
import { installationsOnPath } from "../../../review/sandbox/installations.ts";
import type { Job, JobResult, Sandbox } from "../../../review/sandbox/sandbox.ts";
import { bareEnvironment } from "../../../reviewers/ci/bare-environment.ts";
import { runProgram } from "../../../reviewers/run-program.ts";
import { writePatchedTree } from "./commit.ts";
import { type Base, type Patches, planPatches } from "./patches.ts";

export type Check = Readonly<{
  command: string;
  env: Environment;
  /** Undefined where none works. */
  sandbox: Sandbox | undefined;
  timeoutSeconds: number;
  /** Gets the end of what a failed run printed. */
  onFailure: (output: string) => void;
}>;

/** Each try runs the whole check again. */
const MOST_TRIED_ONE_BY_ONE = 8;
const SHOWN_OUTPUT = 4000;
const LIMITS = { outputBytes: 100_000_000, memoryBytes: totalmem() * 0.75, diskBytes: Infinity };
/** Variables that name a toolchain or certificates, and where the system's packages keep a toolchain's settings. */
const TOOL_VARIABLE = /^(\w+_(HOME|ROOT)|GOROOT|VIRTUAL_ENV|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/;
const TOOL_SETTINGS = /^(java|maven|php|python|perl|dotnet|mono)/;

/** The patches that pass the check: all together, or else those that pass when added one by one. */
export async function keepPassing(base: Base, all: Patches, check: Check): Promise<Patches> {
  const failure = await runCheck(base, all, check);
  if (!failure) return all;
  let passing: Patches = { files: [], fixed: [], leftOut: [] };
  const reasons = new Map<Finding, string>();
  for (const finding of all.fixed.slice(0, MOST_TRIED_ONE_BY_ONE)) {
    const trial = await planPatches(base, [...passing.fixed, finding]);
    const reason = trial.fixed.length === all.fixed.length ? failure : await runCheck(base, trial, check);
    if (reason) reasons.set(finding, reason);
    else passing = trial;
  }
  const failed = all.fixed.filter((finding) => !passing.fixed.includes(finding));
  const leftOut = failed.map((finding) => ({ finding, reason: reasons.get(finding) ?? failure }));
  return { ...passing, leftOut: [...leftOut, ...all.leftOut] };
}

/** Why the check failed, if it did. The copy is plain files: a `.git` would lead to the checkout's token. */
const runCheck = (base: Base, patches: Patches, check: Check): Promise<string | undefined> =>
  withScratchFolder("check", async (folder) => {
    const [copy, home] = [join(folder, "copy"), join(folder, "home")];
    await Promise.all([mkdir(copy), mkdir(home)]);
    const tree = await writePatchedTree(base, patches);
    await withScratchIndex(base.repo, "empty", async (scratch) => {
      await git(scratch, ["read-tree", tree]);
      await git(scratch, ["checkout-index", "--all", `--prefix=${copy}/`]);
    });

    const env = {
      // Without it, `cargo` finds no toolchain under a new home.
      RUSTUP_HOME: join(homedir(), ".rustup"),
      ...bareEnvironment(check.env, home),
      GIT_CEILING_DIRECTORIES: folder,
    };
    const { program, args } = shellFor(check.command, env, copy);
    const job = { command: [program, ...args], copy, env, limits: { ...LIMITS, seconds: check.timeoutSeconds } };
    const { code, output, overrun } = check.sandbox
      ? await check.sandbox.run({
          ...job,
          ...{ checkout: base.repo.root, folder: "", packages: [], writable: [home], hasNetwork: true },
          readable: toolsOf({ ...env, HOME: check.env.HOME }, base.repo.root),
        })
      : await runUnconfined(job);
    if (code === 0) return undefined;
    check.onFailure(sliceText(output, -2 * SHOWN_OUTPUT));
    if (overrun === "time") return `the check command failed to end within ${check.timeoutSeconds} s`;
    return `the check command failed (${overrun ? `over the limit on ${overrun}` : `exit code ${code}`})`;
  });

const toolsOf = (env: Environment, checkout: string): string[] => [
  ...installationsOnPath(env, checkout),
  ...Object.entries(env).flatMap(([name, path]) => (TOOL_VARIABLE.test(name) && path) || []),
  ...readdirSync("/etc").flatMap((name) => (TOOL_SETTINGS.test(name) ? join("/etc", name) : [])),
];

async function runUnconfined(job: Pick<Job, "command" | "copy" | "env" | "limits">): Promise<JobResult> {
  const [program = "", ...args] = job.command;
  const signal = AbortSignal.timeout(Math.ceil(job.limits.seconds * 1000));
  const run = { program, args, cwd: job.copy, env: job.env, signal, maxBytes: job.limits.outputBytes };
  const { code, ending, stdout, stderr } = await runProgram(run);
  const overrun = ending === "too-much-output" ? "output" : (signal.aborted && "time") || undefined;
  return { code, overrun, output: sliceText(stdout, -SHOWN_OUTPUT) + sliceText(stderr, -SHOWN_OUTPUT) };
}

/** The shell of a workflow's `run` step, so that any line that fails ends it. */
function shellFor(command: string, env: Environment, cwd: string): { program: string; args: string[] } {
  if (findProgram("bash", env, cwd)) return { program: "bash", args: ["-eo", "pipefail", "-c", command] };
  return process.platform === "win32"
    ? { program: "powershell", args: ["-NoProfile", "-Command", command] }
    : { program: "sh", args: ["-ec", command] };
}
