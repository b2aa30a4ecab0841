// The entry of the call graph's thread or process. It keeps the index of one change, and answers questions until it is ended.
import { parentPort } from "node:worker_threads";
import { messageOf } from "../base/errors.ts";
import { openCodeIndex } from "./code-index.ts";
import { warmUp } from "./outline/outliner.ts";
import type { CodeIndex } from "./questions.ts";
import type { ThreadRequest } from "./thread.ts";
import { allowV8Flags } from "./wasm-optimiser.ts";

let index: CodeIndex | undefined;

if (!parentPort) {
  allowV8Flags();
  // Ctrl-C reaches the whole group, and is for the program that started this one to handle.
  process.on("SIGINT", () => {}).on("disconnect", () => process.exit());
}
const post = (reply: object): unknown => (parentPort ? parentPort.postMessage(reply) : process.send?.(reply));

(parentPort ?? process).on("message", async (request: ThreadRequest) => {
  // A grammar that does not load fails again in the analysis, which names its files.
  if ("paths" in request) return warmUp(request.paths).catch(() => {});
  if ("change" in request) {
    index = openCodeIndex(request.change);
    return;
  }
  const { id, method, args } = request;
  try {
    post({ id, answer: await Reflect.apply((index as CodeIndex)[method], undefined, args) });
  } catch (error) {
    post({ id, failure: messageOf(error) });
  }
});
