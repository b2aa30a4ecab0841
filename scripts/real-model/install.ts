import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import which from "which";
import { createFetch } from "../../src/base/http.ts";
import { startLocalServer } from "./local-server.ts";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const MODEL_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

/** Each package gets a prefix of its own: in a shared one Ollama loads llama.cpp's libraries, and crashes. */
function installProgram(prefix: string, condaPackage: string, name: string): string {
  const program = join(prefix, "bin", name);
  if (existsSync(program)) return program;
  if (!which.sync("micromamba", { nothrow: true })) {
    throw new Error("micromamba is not on the PATH. Install it: it fetches llama.cpp and Ollama from conda-forge.");
  }
  execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", `${condaPackage}=*=cpu*`], {
    stdio: "inherit",
  });
  return program;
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

/** Puts llama-server, Ollama and the model into a folder, unless they are there. */
export async function installRealModel(folder: string): Promise<{ llamaServer: string; ollama: string; gguf: string }> {
  const llamaServer = installProgram(join(folder, "llama"), "llama.cpp", "llama-server");
  const ollama = installProgram(join(folder, "ollama"), "ollama", "ollama");
  const gguf = join(folder, "smollm2.gguf");
  if (!existsSync(gguf)) await makeGguf(ollama, join(folder, "conversion"), gguf);
  return { llamaServer, ollama, gguf };
}

export const LITELLM = "litellm[proxy]==1.108.22";

/** Puts the LiteLLM proxy into a folder, unless it is there, and returns its program. */
export function installLiteLlm(folder: string): string {
  const bin = join(folder, "litellm", "bin");
  if (!existsSync(join(bin, "litellm"))) {
    execFileSync("python3", ["-m", "venv", join(folder, "litellm")], { stdio: "inherit" });
    execFileSync(join(bin, "pip"), ["install", "--quiet", LITELLM], { stdio: "inherit" });
  }
  return join(bin, "litellm");
}
