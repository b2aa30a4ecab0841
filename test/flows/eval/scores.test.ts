import { expect, test } from "vitest";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { type Call, reply, sendJson, verdicts } from "../../support/scripted-model.ts";

const FILLER = "# keep\n".repeat(10);
const OVERFLOW = { title: "The total overflows", description: "Large totals overflow the counter and wrap around." };
const INJECTION = { title: "SQL injection", description: "The name is pasted into the query without escaping." };
const NOISE = { title: "Timezone is ignored", description: "Dates shift for readers abroad." };

const caseOf = (name: string, defect?: object) => ({
  id: name,
  before: { [`${name}.py`]: FILLER },
  after: { [`${name}.py`]: `first = ${name}()\n${FILLER}last = ${name}()\n` },
  defects: defect ? [{ file: `${name}.py`, line: 1, ...defect }] : [],
  test: { "test.py": "assert revealing_test" },
});
const CASES = { "../cases.json": JSON.stringify([caseOf("sum", OVERFLOW), caseOf("sql", INJECTION), caseOf("tidy")]) };

const at = (name: string, what: object, variable = "first") => ({
  file: `${name}.py`,
  quote: `${variable} = ${name}()`,
  ...what,
});

/** `a` finds both defects and invents one. `b` finds one and invents another. */
const FOUND = {
  a: [at("sum", OVERFLOW), at("sql", INJECTION), at("tidy", NOISE)],
  b: [at("sum", OVERFLOW), at("sql", NOISE, "last")],
};

function script({ model, stage, text }: Call) {
  if (stage === "review") return reply(...FOUND[model].filter(({ file }) => text.includes(file)));
  // Only the other reviewer sees through the invented finding on the clean change.
  if (model === "b" && text.includes("tidy.py")) {
    return verdicts(text, { verdict: "refuted", file: "tidy.py", quote: "first = tidy()" });
  }
  return model === "a" && text.includes(NOISE.title) ? verdicts(text, { verdict: "unsure" }) : undefined;
}

const PANEL = ["eval", "../cases.json", "-r", "openai-compatible:a", "-r", "openai-compatible:b"];

test("scores each reviewer, each vote count and the cross-check, and pays for each review once", async () => {
  const { box, model } = await sandboxWithModel({}, script);
  box.write(CASES);
  const { code, report } = await box.report(PANEL);
  expect([code, report.cases, report.cleanCases, report.defects]).toEqual([0, 3, 1, 2]);
  const rows = report.scores.map((score) => [
    score.reviewers.map((name) => name.at(-1)).join(""),
    ...["minVotes", "crossCheck", "precision", "recall", "f1", "falseAlarms"].map((key) => score[key]),
  ]);
  expect(rows).toEqual([
    ["a", 1, false, 2 / 3, 1, 4 / 5, 1],
    ["a", 1, true, 2 / 3, 1, 4 / 5, 1],
    ["b", 1, false, 1 / 2, 1 / 2, 1 / 2, 0],
    ["b", 1, true, 1 / 2, 1 / 2, 1 / 2, 0],
    ["ab", 1, false, 2 / 4, 1, 4 / 6, 1],
    ["ab", 1, true, 2 / 3, 1, 4 / 5, 0],
    ["ab", 2, false, 1, 1 / 2, 2 / 3, 0],
    ["ab", 2, true, 1, 1, 1, 0],
  ]);
  expect(report.scores[2].missed).toEqual(["sql"]);
  const reviews = model.calls.filter(({ stage }) => stage === "review");
  expect(reviews).toHaveLength(6);
  expect(reviews.filter(({ text }) => /revealing_test|overflow the counter/.test(text))).toEqual([]);

  const calls = model.calls.length;
  expect((await box.report(PANEL)).report).toEqual(report);
  expect(model.calls).toHaveLength(calls);
  expect((await box.quorum(PANEL)).stdout).toMatch(/^panel, 2 votes +off +100% +50% +0\.67 +1 +0 +0 /m);
});

test("a panel costs what its members do, and a resumed run still knows it", async () => {
  const { box, model } = await sandboxWithModel({}, () => reply());
  box.write(CASES);
  const env = { OPENROUTER_API_KEY: "dummy-key", OPENROUTER_BASE_URL: `${model.url}/v1` };
  const [first, second] = ["openrouter:openai/gpt-4o", "openrouter:openai/gpt-4o-mini"];
  const costs = async (...names: string[]) => {
    const args = ["eval", "../cases.json", "--no-cross-check", ...names.flatMap((name) => ["-r", name])];
    return (await box.report(args, { env })).report.scores.map(({ costUsd }) => costUsd);
  };
  const [alone] = await costs(first);
  const [again, other, panel] = await costs(first, second);
  expect(alone).toBeGreaterThan(other);
  expect(again).toBe(alone);
  expect(panel).toBeCloseTo(alone + other, 9);
  expect(model.calls).toHaveLength(6);
});

test("a failed review misses its defects, and only it is asked for again", async () => {
  const refuse = sendJson(400, { error: { message: "Bad request" } });
  const { box, model } = await sandboxWithModel({}, (call) => (call.text.includes("sql.py") ? refuse : script(call)));
  box.write(CASES);
  const args = [...PANEL.slice(0, 4), "--no-cross-check"];
  const { report } = await box.report(args);
  expect(report.scores).toMatchObject([{ recall: 1 / 2, incomplete: 1 }]);
  expect(report.warnings).toEqual([{ text: expect.stringContaining("openai-compatible:a failed"), cases: 1 }]);

  model.script = script;
  model.calls.length = 0;
  expect((await box.report(args)).report.scores).toMatchObject([{ recall: 1, incomplete: 0 }]);
  expect(model.calls).toHaveLength(1);
});

test("exits 3 when no review is valid", async () => {
  const { box } = await sandboxWithModel({}, () => "I cannot help with that.");
  box.write(CASES);
  expect(await box.quorum(PANEL)).toMatchObject({ code: 3, stdout: expect.stringContaining("there is no score") });
});

test("without a cache it still pays once, and keeps nothing", async () => {
  const { box, model } = await sandboxWithModel({}, () => reply());
  box.write(CASES);
  await box.quorum([...PANEL, "--no-cache"]);
  expect(model.calls).toHaveLength(6);
  await box.quorum(PANEL);
  expect(model.calls).toHaveLength(12);
});

test("a judge decides what words cannot, and its failure is told", async () => {
  const reworded = at("sum", { title: "Negative result past 2^31", description: "Use a wider type." });
  const { box, model } = await sandboxWithModel({}, ({ model, text }) => {
    if (model === "judge") return { pairs: [{ pair: 1, same: true }] };
    if (model === "mute") return { pairs: [] };
    return text.includes("sum.py") ? reply(reworded) : reply();
  });
  box.write(CASES);
  const run = async (...flags: string[]) =>
    (await box.report(["eval", "../cases.json", "--no-cross-check", ...flags])).report;
  expect((await run()).scores).toMatchObject([{ matched: 0 }]);
  expect((await run("--judge", "openai-compatible:judge")).scores).toMatchObject([{ matched: 1 }]);
  expect(model.calls.filter((call) => call.model === "judge")).toHaveLength(1);
  expect(await run("--judge", "openai-compatible:mute")).toMatchObject({
    scores: [{ matched: 0 }],
    warnings: [{ text: expect.stringContaining("The judge failed") }],
  });
});
