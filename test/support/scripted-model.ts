import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** An HTTP server on a free loopback port. The handler gets the whole request body. */
export async function serve(handle: (request: IncomingMessage, body: string, response: ServerResponse) => unknown) {
  const server = createServer((request, response) =>
    text(request).then(
      (body) => handle(request, body, response),
      () => response.destroy(),
    ),
  );
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  function close() {
    server.closeAllConnections();
    server.close();
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

export type Stage = "plan" | "review" | "callers" | "cross-check";
export type Call = { model: string; stage: Stage; text: string; body: ReturnType<typeof JSON.parse>; at: number };

/** A reply's text, an object to send as its JSON, or a function that answers on the wire by itself. */
export type Scripted = string | object | ((response: ServerResponse) => unknown);
/** Returning nothing gives the usual reply: no findings, no focus, or every claim confirmed. */
export type Script = (call: Call) => Scripted | undefined | Promise<Scripted | undefined>;

/** Each stage's instructions open with their own heading. */
export function stageOf(prompt: string): Stage {
  if (prompt.includes("# Cross-check")) return "cross-check";
  if (prompt.includes("# Review plan")) return "plan";
  return prompt.includes("# Caller check") ? "callers" : "review";
}

/** The same verdict on every claim of a cross-check. */
export const verdicts = (prompt: string, verdict: object) => ({
  verdicts: [...prompt.matchAll(/^## Claim (\d+)$/gm)].map(([, claim]) => ({
    claim: Number(claim),
    reason: "Traced it.",
    ...verdict,
  })),
  pairs: [],
});

export function usualReply(prompt: string) {
  const stage = stageOf(prompt);
  if (stage === "cross-check") return verdicts(prompt, { verdict: "confirmed" });
  return stage === "plan" ? { files: [] } : reply();
}

export const reply = (...findings: object[]) => ({
  summary: "Adjusts the code.",
  findings: findings.map((finding) => ({ severity: "warning", confidence: "high", category: "bug", ...finding })),
});

/** A script that reports these findings on each batch that holds their file. */
export const finds =
  (...findings: { file: string; [field: string]: unknown }[]): Script =>
  (call) =>
    call.stage === "review" ? reply(...findings.filter(({ file }) => call.text.includes(file))) : undefined;

export const sendJson =
  (status: number, body: unknown, headers = {}) =>
  (response: ServerResponse) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));

export const completion = (message: object, finishReason = "stop") =>
  sendJson(200, {
    id: "scripted",
    object: "chat.completion",
    choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason: finishReason }],
    usage: { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 },
  });

/** A model behind the OpenAI chat format. Seat it as `openai-compatible:NAME` with `env`; the script sees the name. */
export async function startScriptedModel(script: Script = () => undefined, delayMs = 0) {
  const calls: Call[] = [];
  const server = await serve(async (request, raw, response) => {
    if (request.method !== "POST") return sendJson(404, { error: { message: "Not found" } })(response);
    const body = JSON.parse(raw);
    const prompt = body.messages
      .flatMap((message) => message.content ?? [])
      .map((part) => part.text ?? part)
      .join("\n");
    const call = { model: body.model, stage: stageOf(prompt), text: prompt, body, at: performance.now() };
    calls.push(call);
    await sleep(delayMs);
    const answer = (await model.script(call)) ?? usualReply(prompt);
    if (typeof answer === "function") return answer(response);
    return completion({ content: typeof answer === "string" ? answer : JSON.stringify(answer) })(response);
  });
  const env = {
    OPENAI_COMPATIBLE_BASE_URL: `${server.url}/v1`,
    OPENAI_COMPATIBLE_API_KEY: "dummy-key",
    QUORUM_REVIEWERS: "openai-compatible:one",
  };
  const model = { ...server, calls, env, script };
  return model;
}
