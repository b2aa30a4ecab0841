import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../../base/environment.ts";
import { findProgram } from "../../../base/files/find-program.ts";
import { withScratchFolder } from "../../../base/files/scratch-folder.ts";
import { sliceText } from "../../../base/text/text.ts";
import type { Finding } from "../../../finding/report.ts";
import { git } from "../../../git/git.ts";
import { withScratchIndex } from "../../../git/scratch-index.ts";
import { bareEnvironment } from "../../../reviewers/ci/bare-environment.ts";
import { runProgram } from "../../../reviewers/run-program.ts";
import { writePatchedTree } from "./commit.ts";
import { type Base, type Patches, planPatches } from "./patches.ts";

export type Check = Readonly<{
  command: string;
  env: Environment;
  timeoutSeconds: number;
  /** Gets the end of what a failed run printed. */
  onFailure: (output: string) => void;
}>;

/** Each try runs the whole check again. */
const MOST_TRIED_ONE_BY_ONE = 8;
const SHOWN_OUTPUT = 4000;
const MAX_OUTPUT_BYTES = 100_000_000;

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
    const signal = AbortSignal.timeout(Math.ceil(check.timeoutSeconds * 1000));
    const shell = shellFor(check.command, env, copy);
    const result = await runProgram({ ...shell, cwd: copy, env, signal, maxBytes: MAX_OUTPUT_BYTES });
    if (result.code === 0) return undefined;
    check.onFailure(sliceText(result.stdout, -SHOWN_OUTPUT) + sliceText(result.stderr, -SHOWN_OUTPUT));
    if (result.ending === "aborted") return `the check command failed to end within ${check.timeoutSeconds} s`;
    return `the check command failed (${result.code === null ? result.ending : `exit code ${result.code}`})`;
  });

/** The shell of a workflow's `run` step, so that any line that fails ends it. */
function shellFor(command: string, env: Environment, cwd: string): { program: string; args: string[] } {
  if (findProgram("bash", env, cwd)) return { program: "bash", args: ["-eo", "pipefail", "-c", command] };
  return process.platform === "win32"
    ? { program: "powershell", args: ["-NoProfile", "-Command", command] }
    : { program: "sh", args: ["-ec", command] };
}
