import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statfsSync } from "node:fs";
import { groupBy, sum } from "../../base/collections.ts";
import { quietly } from "../../base/errors.ts";

export type Limits = Readonly<{ seconds: number; memoryBytes: number; diskBytes: number; outputBytes: number }>;
export type Overrun = "time" | "memory" | "processes" | "disk" | "output";

type Process = Readonly<{ id: number; parent: number; bytes: number }>;

const MOST_PROCESSES = 512;
const EVERY_MS = 200;

function listProcesses(): Process[] {
  if (process.platform !== "linux") {
    const table = execFileSync("/bin/ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
    return [...table.matchAll(/(\d+) +(\d+) +(\d+)/g)].map(([, id, parent, size]) => ({
      id: Number(id),
      parent: Number(parent),
      bytes: Number(size) * 1024,
    }));
  }
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((id) => {
      const status = quietly(() => readFileSync(`/proc/${id}/status`, "latin1")) ?? "";
      const field = (name: string): number => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(status)?.[1] ?? 0);
      const kilobytes = field("RssAnon") + field("RssShmem") + field("VmSwap");
      return { id: Number(id), parent: field("PPid"), bytes: kilobytes * 1024 };
    });
}

function descendantsOf(id: number): Process[] {
  const children = groupBy(listProcesses(), ({ parent }) => parent);
  const found = new Set(children.get(id));
  for (const one of found) for (const child of children.get(one.id) ?? []) found.add(child);
  return [...found];
}

/**
 * Watches a process and all below it, until the result is called. The kernel's own limits count each process alone,
 * and control groups are not open to every user.
 */
export function watchUsage(id: number, folder: string, limits: Limits, stop: (overrun: Overrun) => void): () => void {
  const freeBytes = (): number => {
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize;
  };
  const freeAtStart = freeBytes();
  function check(): void {
    const all = descendantsOf(id);
    if (all.length > MOST_PROCESSES) stop("processes");
    else if (sum(all.map(({ bytes }) => bytes)) > limits.memoryBytes) stop("memory");
    else if (freeAtStart - freeBytes() > Math.min(limits.diskBytes, freeAtStart * 0.9)) stop("disk");
  }
  const usage = setInterval(() => quietly(check), EVERY_MS);
  const clock = setTimeout(() => stop("time"), limits.seconds * 1000);
  return () => {
    clearInterval(usage);
    clearTimeout(clock);
  };
}
