import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../base/environment.ts";
import { quietly } from "../../base/errors.ts";
import { findProgram } from "../../base/files/find-program.ts";
import { withScratchFolder } from "../../base/files/scratch-folder.ts";
import { oneLine } from "../../base/text/text.ts";
import { runProgram } from "../../reviewers/run-program.ts";
import { BUBBLEWRAP } from "./bubblewrap.ts";
import { type Confinement, isWithin, type SandboxProgram } from "./confinement.ts";
import { SEATBELT } from "./seatbelt.ts";
import { type Limits, type Overrun, watchUsage } from "./watchdog.ts";

export type Job = Omit<Confinement, "temp" | "userHome"> &
  Readonly<{
    command: readonly string[];
    /** The whole environment, but for the home and temporary folders. */
    env: Environment;
    limits: Limits;
    signal?: AbortSignal | undefined;
  }>;

/** `code` is null if it was ended. `output` has both streams, in their order, and is not masked. */
export type JobResult = Readonly<{ code: number | null; output: string; overrun: Overrun | undefined }>;

export type Sandbox = Pick<SandboxProgram, "program" | "rootOf"> & Readonly<{ run: (job: Job) => Promise<JobResult> }>;

/** Why nothing can be confined on this machine, and what to do about it. */
export type NoSandbox = Readonly<{ problem: string }>;

const PROGRAMS: Partial<Record<NodeJS.Platform, SandboxProgram>> = { linux: BUBBLEWRAP, darwin: SEATBELT };
const PROBE_LIMITS: Limits = { seconds: 30, memoryBytes: 2 ** 30, diskBytes: Infinity, outputBytes: 10_000 };

const realOf = (path: string): string => quietly(() => realpathSync(path)) ?? path;

/** The system's sandbox, once it has been seen to start a program. */
export async function openSandbox(env: Environment): Promise<Sandbox | NoSandbox> {
  const system = PROGRAMS[process.platform];
  if (!system) return { problem: "Quorum knows no sandbox for this system. On Windows, run it in WSL 2." };
  const program = findProgram(system.program, env, "/");
  if (!program) return { problem: `No sandbox was found. ${system.advice.missing}` };
  const userHome = realOf(env.HOME || homedir());
  const sandbox: Sandbox = { ...system, run: (job) => runConfined({ ...system, program }, userHome, job) };
  const { code, output } = await withScratchFolder("probe", (copy) =>
    sandbox.run({
      ...{ checkout: copy, copy, folder: "", readable: [], packages: [], writable: [], hasNetwork: false },
      ...{ command: ["/bin/sh", "-c", ":"], env: {}, limits: PROBE_LIMITS },
    }),
  );
  if (code === 0) return sandbox;
  return {
    problem: `The sandbox does not start (${oneLine(output, 200) || `exit code ${code}`}). ${system.advice.broken}`,
  };
}

const runConfined = (system: SandboxProgram, userHome: string, job: Job): Promise<JobResult> =>
  withScratchFolder("sandbox", async (scratch) => {
    const [temp, copy] = [realOf(scratch), realOf(job.copy)];
    // A toolchain that is installed straight into the home folder must not bring that folder along.
    const readable = job.readable.filter(
      (path) => ![userHome, job.checkout].some((own) => isWithin(realOf(path), own)),
    );
    const { args, env } = await system.prepare({ ...job, userHome, temp, copy, readable });
    const stopper = new AbortController();
    let unwatch = (): void => {};
    const result = await runProgram({
      program: system.program,
      args: [...args, "/bin/sh", "-c", 'ulimit -c 0; exec "$@" 2>&1', "sh", ...job.command],
      cwd: join(copy, job.folder),
      // The sandbox's own process gets no more than the program, which can read that process's environment.
      env: { ...job.env, ...env },
      signal: AbortSignal.any(job.signal ? [stopper.signal, job.signal] : [stopper.signal]),
      maxBytes: job.limits.outputBytes,
      onStart: (id) => {
        unwatch = watchUsage(id, temp, job.limits, (overrun) => stopper.abort(overrun));
      },
    }).finally(() => unwatch());
    const overrun = result.ending === "too-much-output" ? "output" : stopper.signal.reason;
    return { code: result.code, output: result.stdout + result.stderr, overrun };
  });
