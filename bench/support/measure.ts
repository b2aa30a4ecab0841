import { readFileSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { BUNDLE, type RunOptions, type Sandbox } from "../../test/support/sandbox.ts";

export const QUORUM = [process.execPath, join(BUNDLE, "quorum.cjs")];

/** Runs a command under GNU time. `peakMb` is the resident memory of its largest process; `cpuMs` includes children. */
export async function measure(box: Sandbox, command: string[], options?: RunOptions, onStart?: (pid: number) => void) {
  const file = join(box.folder, "usage");
  const startedAt = performance.now();
  const running = box.run(
    which.sync("time"),
    ["--quiet", "--format=%M %U %S", `--output=${file}`, ...command],
    options,
  );
  onStart?.(running.child.pid);
  const result = await running;
  const [peakKb, user, system] = readFileSync(file, "utf8").split(" ").map(Number);
  return { ...result, ms: performance.now() - startedAt, peakMb: peakKb / 1024, cpuMs: (user + system) * 1000 };
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** A call starts a new round if it arrives after the first answer of the round before. */
export function roundsOf(arrivals: number[], delayMs: number) {
  let [rounds, nextRoundAt] = [0, -Infinity];
  for (const at of arrivals.toSorted((a, b) => a - b)) {
    if (at >= nextRoundAt) [rounds, nextRoundAt] = [rounds + 1, at + delayMs];
  }
  return rounds;
}
