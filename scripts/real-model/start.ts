import { join } from "node:path";
import { installRealModel } from "./install.ts";
import { startLocalServer } from "./local-server.ts";

/** A model this small often repeats itself until it is stopped. */
const MAX_REPLY_TOKENS = 400;

/** Starts llama-server with the small model, installing both on first use. `env` seats it as Quorum's reviewer. */
export async function startRealModel(folder: string, threads: number, maxReplyTokens = MAX_REPLY_TOKENS) {
  const { llamaServer, gguf } = await installRealModel(folder);
  const server = await startLocalServer((port) => ({
    program: llamaServer,
    args: Object.entries({
      "--model": gguf,
      "--host": "127.0.0.1",
      "--port": port,
      "--threads": threads,
      "--ctx-size": 8192,
      "--parallel": 1,
      "--predict": maxReplyTokens,
      "--seed": 1,
      // conda-forge's build has no instructions for 16-bit floats, and is several times slower with them.
      "--flash-attn": "off",
      "--cache-type-k": "f32",
      "--cache-type-v": "f32",
    }).flatMap(([flag, value]) => [flag, String(value)]),
    env: { HOME: folder, OMP_NUM_THREADS: String(threads) },
    readyPath: "/health",
    log: join(folder, "llama-server.log"),
  }));
  const env = {
    QUORUM_REVIEWERS: "openai-compatible:smollm2",
    QUORUM_CONCURRENCY: "1",
    OPENAI_COMPATIBLE_BASE_URL: `${server.url}/v1`,
  };
  return { ...server, env };
}
