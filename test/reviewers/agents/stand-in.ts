import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "../../support/fixtures.ts";
import type { Files, Sandbox } from "../../support/sandbox.ts";
import { reply } from "../../support/scripted-model.ts";

export const FINDING = { file: "a.js", line: 1, quote: "export const a = 1 / 0;", title: "Divides by zero" };
export const REVIEW = JSON.stringify(reply(FINDING));

export function changedRepository(files: Files = {}) {
  const box = sandbox({ "a.js": "export const a = 1;\n", ...files });
  box.write({ "a.js": `${FINDING.quote}\n` });
  Object.assign(box.env, { QUORUM_CROSS_CHECK: "false", QUORUM_CACHE: "false", QUORUM_IMPACT: "false" });
  return box;
}

const lines = (...events: object[]) => events.map((event) => JSON.stringify(event)).join("\n");
const usage = { input_tokens: 700, output_tokens: 30 };

/** What each agent prints when it answers with `text`. */
export const PRINTS = {
  claude: (text: string) =>
    lines({ type: "result", subtype: "success", is_error: false, result: text, usage, total_cost_usd: 0.25 }),
  codex: (text: string) =>
    lines(
      { type: "item.completed", item: { type: "agent_message", text: "Let me look." } },
      { type: "error", message: "Reconnecting... 1/5" },
      { type: "item.completed", item: { type: "agent_message", text } },
      { type: "turn.completed", usage },
    ),
  "gemini-cli": (text: string) =>
    `Loaded cached credentials.\n${JSON.stringify({ response: text, stats: { models: { m: { tokens: { prompt: 700, candidates: 20, thoughts: 10 } } } } }, null, 2)}`,
  agy: (text: string) =>
    lines({ event: "init" }, { event: "result", result: { status: "SUCCESS", response: text, usage } }),
  grok: (text: string) => JSON.stringify({ text, stopReason: "end_turn", usage }, null, 2),
  opencode: (text: string) =>
    lines(
      { type: "step_start" },
      { type: "text", part: { text } },
      { type: "step_finish", part: { reason: "stop", cost: 0, tokens: { input: 700, output: 30 } } },
    ),
  ante: (text: string) =>
    lines(
      { event: { AgentMessage: text } },
      { event: { UsageUpdate: { usage } } },
      { event: { TurnEnd: { status: "Completed" } } },
    ),
};

export type Kind = keyof typeof PRINTS;
export const KINDS = Object.keys(PRINTS) as Kind[];
export const print = (text: string) => `fs.writeSync(1, ${JSON.stringify(text)});`;

type Run = {
  args: string[];
  env: Record<string, string>;
  cwd: string;
  input: string;
  given: string;
  tree: Record<string, string>;
};

/** A program that records how it was started, then runs `act`. `given` is its input with the files that its arguments name. */
export function standIn(box: Sandbox, name: string, act = print(PRINTS[name](REVIEW)), codexSandbox = "started") {
  const log = join(box.folder, `${name}.log`);
  const path = box.addProgram(
    name === "gemini-cli" ? "gemini" : name,
    `const fs = require("node:fs");
    const args = process.argv.slice(2);
    if (args[0] === "sandbox") { console.log(${JSON.stringify(codexSandbox)}); process.exit(); }
    if (args[0] === "mcp") { console.log('[{"name": "my.server"}]'); process.exit(); }
    const read = (paths) => paths.filter((path) => path.length < 250 && fs.existsSync(path) && fs.statSync(path).isFile())
      .map((path) => [path.replaceAll("\\\\", "/"), fs.readFileSync(path, "utf8")]);
    const input = fs.readFileSync(0, "utf8");
    const given = [input, ...read(args).map(([, text]) => text)].join("\\n");
    const tree = Object.fromEntries(read(fs.readdirSync(".", { recursive: true })));
    fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify({ args, env: process.env, cwd: process.cwd(), input, given, tree }) + "\\n");
    ${act}`,
  );
  const runs = (): Run[] =>
    (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []).map((line) => JSON.parse(line));
  return { path, runs };
}

export const seat = (...names: string[]) => names.flatMap((name) => ["--reviewer", name]);
