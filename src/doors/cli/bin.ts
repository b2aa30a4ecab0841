#!/usr/bin/env node
// Bundled alone, as CommonJS, which Node starts fastest. All else is in cli.js, loaded on demand.
import { MAX_HOOK_INPUT_BYTES, needsAttention } from "../../flows/gate/hook/may-commit.ts";

const args = process.argv.slice(2);
const isAgentHook = /^hook( claude| codex| gemini| cursor)?( --setup[= ]\S+)?$/.test(args.join(" "));

// An agent starts the hook before each of its shell commands, and most of them are no commit.
const input = isAgentHook ? readHookInput() : undefined;
if (!input || needsAttention(input)) {
  Object.assign(globalThis, { quorumHookInput: input });
  import("./main.ts").then(({ main }) => main(args));
}

/** Reads without a stream, which would cost more than all the rest. Stops just past the limit. */
function readHookInput(): Buffer | undefined {
  const { fstatSync, readSync } = process.getBuiltinModule("node:fs");
  // A person at a terminal is told what the command is for.
  if (fstatSync(0).isCharacterDevice()) return undefined;
  const buffer = Buffer.allocUnsafe(MAX_HOOK_INPUT_BYTES + 1);
  let length = 0;
  while (length < buffer.length) {
    try {
      const count = readSync(0, buffer, length, buffer.length - length, null);
      if (count === 0) break;
      length += count;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") break;
      // The agent's pipe does not block, and is empty for now.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return buffer.subarray(0, length);
}
