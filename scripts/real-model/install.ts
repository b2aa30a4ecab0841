import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import which from "which";
import { createFetch } from "../../src/http.ts";
import { startLocalServer } from "./local-server.ts";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const MODEL_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

function installPrograms(prefix: string): void {
  if (!which.sync("micromamba", { nothrow: true })) {
    throw new Error("micromamba is not on the PATH. Install it: it fetches llama.cpp from conda-forge.");
  }
  const packages = ["llama.cpp=*=cpu*", "ollama=*=cpu*"];
  execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...packages], {
    stdio: "inherit",
  });
}

async function download(name: string, folder: string): Promise<void> {
  const url = `https://huggingface.co/${MODEL}/resolve/main/${name}`;
  const response = await createFetch(process.env)(url);
  if (!response.ok || !response.body) throw new Error(`Cannot download ${url}: HTTP ${response.status}.`);
  await writeFile(join(folder, name), response.body);
}

/** llama.cpp's own converter needs PyTorch. Ollama's is in its one program, and stores the result as a GGUF file. */
async function makeGguf(ollama: string, work: string, target: string): Promise<void> {
  mkdirSync(join(work, "weights"), { recursive: true });
  await Promise.all(MODEL_FILES.map((name) => download(name, join(work, "weights"))));
  writeFileSync(join(work, "Modelfile"), "FROM ./weights\n");
  const server = await startLocalServer((port) => ({
    program: ollama,
    args: ["serve"],
    env: { HOME: work, OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: "1" },
    readyPath: "/",
    log: join(work, "ollama.log"),
  }));
  const run = (...args: string[]) =>
    execFileSync(ollama, args, { cwd: work, env: { HOME: work, OLLAMA_HOST: server.url }, stdio: "pipe" }).toString();
  try {
    run("create", "small", "--quantize", "q8_0");
    const [, blob = ""] = /^FROM (.+)$/m.exec(run("show", "small", "--modelfile")) ?? [];
    renameSync(blob, target);
  } finally {
    await server.stop();
  }
  rmSync(work, { recursive: true });
}

/** Puts llama-server and the model into a folder, unless they are there. */
export async function installRealModel(folder: string): Promise<{ llamaServer: string; gguf: string }> {
  const programs = join(folder, "llama");
  const llamaServer = join(programs, "bin", "llama-server");
  const gguf = join(folder, "smollm2.gguf");
  if (!existsSync(llamaServer)) installPrograms(programs);
  if (!existsSync(gguf)) await makeGguf(join(programs, "bin", "ollama"), join(folder, "conversion"), gguf);
  return { llamaServer, gguf };
}
