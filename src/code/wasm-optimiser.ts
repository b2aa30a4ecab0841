import { setFlagsFromString } from "node:v8";

/**
 * Keeps V8 from optimising the WebAssembly that is loaded from now on. A process cannot end before the optimiser does,
 * which takes a gigabyte for a large grammar, and a tenth of a second for the HTTP parser after its first response.
 */
export function stopWasmOptimiser(): void {
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
}
