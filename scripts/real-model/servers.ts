import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { reply, serve } from "../../test/support/scripted-model.ts";
import { installLiteLlm, installRealModel, LITELLM } from "./install.ts";
import { type LocalServer, startLocalServer } from "./local-server.ts";
import { startRealModel } from "./start.ts";
import type { Seating } from "./try-server.ts";

type Server = LocalServer & { version: string; seatings: Seating[] };

/** The form of the exchange is on trial, and not what the model has to say. */
const MAX_REPLY_TOKENS = 48;
const GATEWAY_KEY = "sk-dummy-key";

const compatible = (model: string): Seating => ({
  reviewer: `openai-compatible:${model}`,
  env: (url) => ({ OPENAI_COMPATIBLE_BASE_URL: `${url}/v1`, OPENAI_COMPATIBLE_API_KEY: GATEWAY_KEY }),
});

async function startLlamaCpp(folder: string): Promise<Server> {
  const { llamaServer } = await installRealModel(folder);
  const { stdout, stderr } = spawnSync(llamaServer, ["--version"], { env: {}, encoding: "utf8" });
  const server = await startRealModel(folder, 1, MAX_REPLY_TOKENS);
  return { ...server, version: /version: (.*)/.exec(stdout + stderr)?.[1] ?? "", seatings: [compatible("smollm2")] };
}

/** Ollama offers tools only to a model whose template has a place for them, and SmolLM2's own has none. */
const TEMPLATE_WITH_TOOLS = `{{ if .Tools }}<|im_start|>system
Tools: {{ range .Tools }}{{ .Function }}{{ end }}<|im_end|>
{{ end }}{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}{{ range .ToolCalls }}<tool_call>{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}</tool_call>{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
`;

async function startOllama(folder: string): Promise<Server> {
  const { ollama, gguf } = await installRealModel(folder);
  const home = join(folder, "ollama-home");
  mkdirSync(home, { recursive: true });
  const parameters = `PARAMETER num_predict ${MAX_REPLY_TOKENS}\nPARAMETER num_thread 1\nPARAMETER seed 1\n`;
  writeFileSync(join(home, "Modelfile"), `FROM ${gguf}\nTEMPLATE """${TEMPLATE_WITH_TOOLS}"""\n${parameters}`);
  const server = await startLocalServer((port) => ({
    program: ollama,
    args: ["serve"],
    env: { HOME: home, OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: "1", OLLAMA_CONTEXT_LENGTH: "8192" },
    readyPath: "/",
    log: join(folder, "ollama.log"),
  }));
  const run = (...args: string[]) =>
    execFileSync(ollama, args, { cwd: home, env: { HOME: home, OLLAMA_HOST: server.url }, stdio: "pipe" }).toString();
  run("create", "smollm2");
  const native: Seating = {
    reviewer: "ollama:smollm2",
    env: (url) => ({ OLLAMA_BASE_URL: url, OLLAMA_CONTEXT_LENGTH: "8192" }),
  };
  return { ...server, version: run("--version").trim(), seatings: [native, compatible("smollm2")] };
}

const FINDING = { file: "cart.js", quote: "const net = gross / RATE;", title: "Divides by zero" };

/** Streams a call of `read`, and the finding once the file's text has come back. */
function startStreamingModel() {
  return serve((_request, body, response) => {
    const hasRead = body.includes("export const RATE = 0");
    const pieces = (value: object) => JSON.stringify(value).match(/.{1,8}/g) ?? [];
    const call = { index: 0, id: "call_1", type: "function", function: { name: "read", arguments: "" } };
    const deltas = hasRead
      ? pieces(reply(FINDING)).map((content) => ({ content }))
      : [call, ...pieces({ path: "rates.js" }).map((part) => ({ index: 0, function: { arguments: part } }))].map(
          (part) => ({ tool_calls: [part] }),
        );
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta: { role: "assistant", ...delta } }] })),
      { choices: [{ index: 0, delta: {}, finish_reason: hasRead ? "stop" : "tool_calls" }] },
      { choices: [], usage: { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 } },
    ];
    const head = { id: "scripted", object: "chat.completion.chunk", created: 1, model: "scripted" };
    const events = [...chunks.map((chunk) => JSON.stringify({ ...head, ...chunk })), "[DONE]"];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((data) => `data: ${data}\n\n`).join(""));
  });
}

async function startLiteLlm(folder: string): Promise<Server> {
  const model = await startStreamingModel();
  const config = join(folder, "litellm.json");
  const route = {
    model: "hosted_vllm/scripted",
    api_base: `${model.url}/v1`,
    api_key: "dummy-key",
    use_chat_completions_api: true,
  };
  writeFileSync(
    config,
    JSON.stringify({
      model_list: [{ model_name: "scripted", litellm_params: route }],
      litellm_settings: { telemetry: false, drop_params: true },
      general_settings: { master_key: GATEWAY_KEY },
    }),
  );
  const proxy = await startLocalServer((port) => ({
    program: installLiteLlm(folder),
    args: ["--config", config, "--host", "127.0.0.1", "--port", port, "--telemetry", "False"],
    env: { HOME: folder, LITELLM_LOCAL_MODEL_COST_MAP: "True", LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True" },
    readyPath: "/health/liveliness",
    log: join(folder, "litellm.log"),
  }));
  const native = (kind: string, name: string): Seating => ({
    reviewer: `${kind}:scripted`,
    env: (url) => ({ [`${name}_BASE_URL`]: `${url}/v1`, [`${name}_API_KEY`]: GATEWAY_KEY }),
  });
  const seatings = [compatible("scripted"), native("openai", "OPENAI"), native("anthropic", "ANTHROPIC")];
  return {
    url: proxy.url,
    stop: () => proxy.stop().finally(model.close),
    version: LITELLM,
    seatings: seatings.map((seating) => ({ ...seating, finds: FINDING.title })),
  };
}

export const SERVERS: Record<string, (folder: string) => Promise<Server>> = {
  "llama.cpp": startLlamaCpp,
  ollama: startOllama,
  litellm: startLiteLlm,
};
