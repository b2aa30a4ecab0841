import { setFlagsFromString } from "node:v8";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

/** V8's flags hold for the whole process, so only a process of Quorum's own calls this. New threads inherit it. */
export const allowV8Flags = (): void => setEnvironmentData("quorum-v8-flags", true);

export const mayUseV8Flags = (): boolean => getEnvironmentData("quorum-v8-flags") === true;

/**
 * Keeps V8 from optimising the WebAssembly that is loaded from now on. A process cannot end before the optimiser does,
 * which takes a gigabyte for a large grammar, and a tenth of a second for the HTTP parser after its first response.
 */
export function stopWasmOptimiser(): void {
  if (!mayUseV8Flags()) return;
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
}
