import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Sandbox } from "../../support/sandbox.ts";
import { reply, sendJson, serve, stageOf, usualReply } from "../../support/scripted-model.ts";

const WIRES = {
  anthropic: (text: string) => ({
    type: "message",
    content: [{ type: "text", text }],
    stop_reason: "end_turn",
    usage: { input_tokens: 1, output_tokens: 1 },
  }),
  openai: (text: string) => ({
    output: [
      { type: "message", role: "assistant", id: "1", content: [{ type: "output_text", text, annotations: [] }] },
    ],
    usage: { input_tokens: 1, output_tokens: 1 },
  }),
  gemini: (text: string) => ({ candidates: [{ content: { parts: [{ text }] }, finishReason: "STOP" }] }),
};

export const KEYS = {
  "anthropic-api-key": "dummy-anthropic-key",
  "openai-api-key": "dummy-openai-key",
  "gemini-api-key": "dummy-gemini-key",
};

/** Three vendors' APIs that report these findings, and the panel's calls to them. Only inputs seat anyone. */
export async function vendorApis(box: Sandbox, ...findings: object[]) {
  const calls: { vendor: string; key: unknown; model: string; text: string }[] = [];
  const server = await serve(({ url = "", headers }, text, response) => {
    const vendor = url.split("/")[1];
    const key = headers["x-api-key"] ?? headers["x-goog-api-key"] ?? headers.authorization?.replace("Bearer ", "");
    const isReview = stageOf(text) === "review";
    if (isReview) calls.push({ vendor, key, model: JSON.parse(text).model ?? /models\/(.*):/.exec(url)?.[1], text });
    const answer = isReview ? reply(...findings) : usualReply(text.replaceAll("\\n", "\n"));
    sendJson(200, WIRES[vendor](JSON.stringify(answer)))(response);
  });
  onTestFinished(server.close);
  for (const vendor of Object.keys(WIRES)) box.env[`${vendor.toUpperCase()}_BASE_URL`] = `${server.url}/${vendor}/v1`;
  withoutScriptedModel(box);
  return calls;
}

export function withoutScriptedModel(box: Sandbox) {
  for (const name of ["QUORUM_REVIEWERS", "OPENAI_COMPATIBLE_API_KEY"]) delete box.env[name];
}

/** Stand-ins for the four agents. Each notes what it was given; `then` is code that runs before it answers. */
export function standInAgents(box: Sandbox, findings: object[] = [], then = "") {
  const record = join(box.folder, "agents.jsonl");
  const script = (agent: string) => `
    const fs = require("node:fs"), { join } = require("node:path");
    const agent = "${agent}", { env } = process, args = process.argv.slice(2);
    if (args[0] === "sandbox") process.exit(1);
    const file = {
      codex: env.CODEX_HOME && join(env.CODEX_HOME, "auth.json"),
      grok: env.GROK_HOME && join(env.GROK_HOME, "auth.json"),
      agy: join(env.HOME, ".gemini/jetski-standalone-oauth-token"),
    }[agent];
    const signIn = file && fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
    const prompt = fs.readFileSync(agent === "grok" ? args[1] : 0, "utf8");
    const seen = { agent, program: process.argv[1], args, env, prompt, file, signIn, mode: signIn && fs.statSync(file).mode & 0o777 };
    fs.appendFileSync(${JSON.stringify(record)}, JSON.stringify(seen) + "\\n");
    let text = ${JSON.stringify(JSON.stringify(reply(...findings)))};
    ${then}
    const printed = {
      claude: [{ type: "result", result: text }],
      codex: [{ type: "item.completed", item: { type: "agent_message", text } }, { type: "turn.completed" }],
      grok: [{ text }],
      agy: [{ status: "success", response: text }],
    }[agent];
    for (const line of printed) console.log(JSON.stringify(line));`;
  const add = (...agents: string[]) => agents.map((agent) => box.addProgram(agent, script(agent)));
  const runs = () =>
    (existsSync(record) ? readFileSync(record, "utf8").trim().split("\n") : []).map((line) => JSON.parse(line));
  const runOf = (agent: string) => runs().find((run) => run.agent === agent);
  withoutScriptedModel(box);
  return { script, add, runs, runOf };
}
