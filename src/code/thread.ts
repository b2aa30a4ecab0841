import { Worker } from "node:worker_threads";
import type { Impact } from "../finding/impact.ts";
import type { Analyze } from "./call-graph.ts";

export type ImpactThread = Readonly<{
  /** Loads the grammars of these files. */
  warmUp: (paths: readonly string[]) => void;
  analyze: Analyze;
  close: () => void;
}>;

/**
 * The caller check waits for the call graph, whose parser takes as long to start as the rest of a review does.
 * On a thread of its own it starts meanwhile, and its parsing delays no reply.
 */
export function startImpactThread(): ImpactThread {
  // The flags of a program that uses the library, such as `--eval`, are not for this thread.
  const worker = new Worker(new URL("../impact-thread.js", import.meta.url), { execArgv: [] });
  const result = new Promise<Impact>((resolve, reject) => worker.once("message", resolve).once("error", reject));
  // It may fail before it is asked, or never be asked.
  result.catch(() => {});
  worker.unref();
  return {
    warmUp: (paths) => worker.postMessage({ paths }),
    analyze(change, diffs) {
      worker.ref();
      worker.postMessage({ change, diffs });
      return result;
    },
    close: () => void worker.terminate(),
  };
}
