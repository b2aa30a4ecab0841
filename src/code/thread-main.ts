// The entry of the call graph's thread. It keeps the index of one change, and answers questions until it is ended.
import { parentPort } from "node:worker_threads";
import { messageOf } from "../base/errors.ts";
import { openCodeIndex } from "./code-index.ts";
import { warmUp } from "./outline/outliner.ts";
import type { CodeIndex } from "./questions.ts";
import type { ThreadRequest } from "./thread.ts";

let index: CodeIndex | undefined;

parentPort?.on("message", async (request: ThreadRequest) => {
  // A grammar that does not load fails again in the analysis, which names its files.
  if ("paths" in request) return warmUp(request.paths).catch(() => {});
  if ("change" in request) {
    index = openCodeIndex(request.change);
    return;
  }
  const { id, method, args } = request;
  try {
    parentPort?.postMessage({ id, answer: await Reflect.apply((index as CodeIndex)[method], undefined, args) });
  } catch (error) {
    parentPort?.postMessage({ id, failure: messageOf(error) });
  }
});
