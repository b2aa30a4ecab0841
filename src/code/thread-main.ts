// The entry of the call graph's thread. It answers one request.
import { parentPort } from "node:worker_threads";
import { analyze } from "./impact/analyze.ts";
import { warmUp } from "./outline/outliner.ts";

// A grammar that does not load fails again in the analysis, which names its files.
parentPort?.on("message", async ({ paths, change, diffs }) =>
  paths ? warmUp(paths).catch(() => {}) : parentPort?.postMessage(await analyze(change, diffs)),
);
