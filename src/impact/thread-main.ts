// The entry of the call graph's thread. It answers one request.
import { parentPort, workerData } from "node:worker_threads";
import { analyze } from "./analyze.ts";
import { warmUp } from "./outliner.ts";

// A grammar that does not load fails again in the analysis, which names its files.
warmUp(workerData).catch(() => {});
parentPort?.once("message", async ({ change, diffs }) => parentPort?.postMessage(await analyze(change, diffs)));
