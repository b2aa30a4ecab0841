import { Worker } from "node:worker_threads";
import type { Change } from "../change/change.ts";
import type { Analyze } from "./impact.ts";
import type { Impact } from "./impact-types.ts";
import { languageOf } from "./languages/languages.ts";

export type ImpactThread = Readonly<{ analyze: Analyze; close: () => void }>;

/**
 * The caller check waits for the call graph, whose parser takes as long to start as the rest of a review does.
 * On a thread of its own it starts meanwhile, and its parsing delays no reply. Undefined if it would have no work.
 */
export function startImpactThread({ files }: Change): ImpactThread | undefined {
  const paths = files.flatMap(({ before }) => (before && languageOf(before.path) ? before.path : []));
  if (paths.length === 0) return undefined;
  // The flags of a program that uses the library, such as `--eval`, are not for this thread.
  const worker = new Worker(new URL("../impact-thread.js", import.meta.url), { workerData: paths, execArgv: [] });
  const result = new Promise<Impact>((resolve, reject) => worker.once("message", resolve).once("error", reject));
  // It may fail before it is asked, or never be asked.
  result.catch(() => {});
  return {
    analyze(change, diffs) {
      worker.postMessage({ change, diffs });
      return result;
    },
    close: () => void worker.terminate(),
  };
}
