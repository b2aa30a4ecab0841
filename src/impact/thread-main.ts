// The entry of the call graph's thread. It answers one request.
import { parentPort } from "node:worker_threads";
import { analyze } from "./analyze.ts";
import { warmUp } from "./outliner.ts";
import { loadRuntime } from "./parser.ts";

// What does not load fails again in the analysis, which names its files.
const ignore = (): void => {};

loadRuntime().catch(ignore);
parentPort?.on("message", async ({ paths, change, diffs }) =>
  paths ? warmUp(paths).catch(ignore) : parentPort?.postMessage(await analyze(change, diffs)),
);
