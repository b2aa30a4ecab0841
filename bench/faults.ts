// Seeded runs with random provider faults and kills. No failed review may look clean, and nothing may be damaged.
// Usage: npx tsx bench/faults.ts [RUNS] [SEED]
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { chatResponse } from "../test/reviewers/api/support/responses.ts";
import { chatStream, sendStream } from "../test/reviewers/api/support/streams.ts";
import bundleFirst from "../test/support/bundle-first.ts";
import { createSandbox } from "../test/support/sandbox.ts";
import { completion, reply, type Scripted, sendJson, startScriptedModel } from "../test/support/scripted-model.ts";

const [runs = 200, seed = 1] = process.argv.slice(2).map(Number);
const CLEAN = JSON.stringify(reply());
const streamOf = (answer: object): string[] => chatStream(chatResponse({ says: JSON.stringify(answer) }));
// Each damaged stream holds the whole text of a clean answer, so that taking it for one would be a false green.
const TEXT = streamOf(reply()).slice(0, -3);
const FINISH = streamOf(reply()).slice(-3);
const FAULTS: Record<string, Scripted> = {
  empty: "",
  prose: "Looks good to me.",
  "cut-off JSON": CLEAN.slice(0, -2),
  "output limit": completion({ content: CLEAN }, "length"),
  refusal: completion({ content: null, refusal: "I cannot help with that." }),
  "error in a 200": sendJson(200, { error: { message: "Upstream failed" } }),
  "HTML page": (response) => response.writeHead(200, { "content-type": "text/html" }).end("<html>Sign in</html>"),
  401: sendJson(401, { error: { message: "Bad key" } }),
  429: sendJson(429, { error: { message: "Slow down" } }, { "retry-after": "0" }),
  500: sendJson(500, { error: { message: "Oops" } }),
  "too long": sendJson(400, { error: { code: "context_length_exceeded", message: "Maximum context length exceeded" } }),
  reset: (response) => response.destroy(),
  "half a body": (response) =>
    response.writeHead(200, { "content-length": "999" }).write('{"choices":[', () => response.destroy()),
  silence: () => {},
  "stream reset": (response) => response.write(TEXT.join(""), () => response.destroy()),
  "stream without an end": sendStream(TEXT),
  "stream without a finish": sendStream([...TEXT, "data: [DONE]\n\n"]),
  "stream cut in its finish": sendStream([...TEXT, FINISH[0].slice(0, -8)]),
  "stalled stream": (response) => response.write(TEXT.join("")),
  "stream of keep-alives": (response) => {
    response.write(TEXT.join(""));
    const timer = setInterval(() => response.write(": wait\n\n"), 200);
    response.on("close", () => clearInterval(timer));
  },
  "garbled event": sendStream([...TEXT, 'data: {"choices":[{"del\n\n', ...FINISH]),
  "garbled line": sendStream([...TEXT, "\ufffd\ufffd<html>\n\n", ...FINISH]),
  "error in a stream": sendStream([...TEXT, 'data: {"error":{"message":"Upstream failed"}}\n\n', ...FINISH]),
  "answer in the reasoning": completion({ content: "", reasoning_content: CLEAN }),
};
const FILES = ["a.ts", "b.ts", "new.ts"];
const FINDING = { file: "a.ts", quote: "total / count", title: "Divides by zero", severity: "critical" };

const scenario = fc.record({
  reviewers: fc.constantFrom(["one"], ["one", "two"]),
  // What each request meets, in order of arrival.
  answers: fc.array(fc.oneof(fc.constantFrom("valid", "valid stream"), fc.constantFrom(...Object.keys(FAULTS))), {
    minLength: 6,
    maxLength: 6,
  }),
  kill: fc.option(
    fc.record({
      signal: fc.constantFrom("SIGKILL", "SIGINT", "SIGTERM"),
      share: fc.noBias(fc.integer({ min: 1, max: 110 })),
    }),
    { freq: 2 },
  ),
  isNewChange: fc.boolean(),
});

await bundleFirst();
const model = await startScriptedModel((call) =>
  call.stage === "review" ? reply(FINDING, { file: "b.ts", line: 1, title: "Unwanted" }) : undefined,
);
const box = createSandbox({ "a.ts": "mean(0);\n", "b.ts": "b(0);\n" });
Object.assign(box.env, model.env);
let edition = 0;
const edit = () =>
  box.write({ "a.ts": `mean(total / count, ${++edition});\n`, "b.ts": "b(1);\n", "new.ts": "fresh();\n" });
edit();
box.git("add", "b.ts");
const startedAt = performance.now();
await box.quorum(["dismiss", (await box.report()).report.findings.find(({ file }) => file === "b.ts").id]);
const usualMs = performance.now() - startedAt;
edit();

const state = () =>
  [...FILES, ".git/index", ".git/quorum/dismissals.json"]
    .map((path) =>
      createHash("sha256")
        .update(readFileSync(join(box.root, path)))
        .digest("hex"),
    )
    .join() +
  box.git("count-objects") +
  existsSync(join(box.root, ".git/index.lock"));

/** The files of this edition that some reviewer has answered validly on, in this run or in one before. */
const answered = new Set<string>();
const tally: Record<string, number> = {};
const met: Record<string, number> = {};
const problems: string[] = [];
for (const [run, { reviewers, answers, kill, isNewChange }] of fc.sample(scenario, { seed, numRuns: runs }).entries()) {
  if (isNewChange) edit();
  for (const file of isNewChange ? ["a.ts"] : []) answered.delete(file);
  let request = 0;
  model.script = (call) => {
    const answer = answers[request++ % answers.length];
    const fault = FAULTS[answer];
    met[answer] = (met[answer] ?? 0) + 1;
    if (fault !== undefined || call.stage !== "review") return fault;
    const shown = FILES.filter((file) => call.text.includes(`File: ${file}`));
    for (const file of shown) answered.add(file);
    const valid = shown.includes("a.ts") ? reply(FINDING) : reply();
    return answer === "valid stream" ? sendStream(streamOf(valid)) : valid;
  };
  const before = state();
  const running = box.quorum([
    "--format",
    "json",
    "--timeout",
    "3",
    "--idle-timeout",
    "1",
    ...reviewers.flatMap((name) => ["-r", `openai-compatible:${name}`]),
  ]);
  const timer = kill && setTimeout(() => running.child.kill(kill.signal), (usualMs * kill.share) / 100);
  const { code, stdout, stderr } = await running;
  clearTimeout(timer);

  const report = code === null ? { status: "killed" } : JSON.parse(stdout || "{}");
  const checks = {
    "the work tree, the index or a stored file changed": state() === before,
    "the last review is damaged": Boolean(JSON.parse(box.read(".git/quorum/last-review.json")).version),
    [`it crashed: ${stderr}`]: report.status !== undefined && !/\n\s+at /.test(stderr),
    "a file that nobody read counts as reviewed": report.coverage?.reviewed.every((file) => answered.has(file)) ?? true,
    "the faulty change passed as clean": code === null || report.status !== "reviewed" || code === 1,
    "a failed review has the wrong exit code": report.status !== "failed" || code === 3,
  };
  problems.push(
    ...Object.keys(checks)
      .filter((name) => !checks[name])
      .map((name) => `Run ${run}: ${name}`),
  );
  tally[report.status] = (tally[report.status] ?? 0) + 1;
}
model.close();
box.remove();
console.table(met);
console.table([tally]);
console.log(problems.length ? problems.join("\n") : `No false green and no damage in ${runs} runs.`);
process.exitCode = problems.length ? 1 : 0;
