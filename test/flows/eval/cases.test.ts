import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { countMatches } from "../../../src/flows/eval/matching.ts";
import { readCases } from "../../../src/flows/eval/read-cases.ts";
import { finding } from "../../render/sample-report.ts";
import { sandbox, sandboxWithModel } from "../../support/fixtures.ts";
import { finds } from "../../support/scripted-model.ts";

const PROBLEM = "The divisor is zero for an empty list, so the average crashes";
const FINDING = { file: "mean.py", quote: "mean = total / count", title: PROBLEM };

async function repositoryWithChange() {
  const { box, model } = await sandboxWithModel({ "mean.py": "total = 0\n" }, finds(FINDING));
  box.git("checkout", "-q", "-b", "topic");
  const head = box.commit({ "mean.py": "total = 0\nmean = total / count\n" });
  box.git("checkout", "-q", "main");
  return { box, model, head, base: box.commit({ "later.py": "moved_on = True\n" }) };
}

test("reads a change from a local repository, from its merge base", async () => {
  const { box, model } = await repositoryWithChange();
  const defects = `defects:\r\n  - { file: mean.py, line: 2, description: "${PROBLEM}" }\r\n`;
  box.write({ "../set/mean.YML": `\ufeffrepository: ../repo\r\nbase: main\r\nhead: topic\r\n${defects}` });
  const { report } = await box.report(["eval", "set"], { cwd: ".." });
  expect(report.scores[0]).toMatchObject({ precision: 1, recall: 1 });
  expect(model.calls[0].text).not.toContain("moved_on");
});

test("reads AACR-Bench, fetches its commits, and sets aside a case that cannot be had", async () => {
  const { box, base, head } = await repositoryWithChange();
  box.git("config", "--global", `url.${pathToFileURL(box.folder)}/.insteadOf`, "https://github.com/acme/");
  const entry = (name: string) => ({
    change_line_count: 1,
    source_commit: base,
    target_commit: head,
    githubPrUrl: `https://github.com/acme/${name}/pull/7`,
    comments: [{ is_ai_comment: false, note: PROBLEM, path: "mean.py", side: "right", from_line: 9, to_line: 2 }],
  });
  box.write({ "../aacr.json": JSON.stringify([entry("repo"), entry("gone")]) });
  const { report } = await box.report(["eval", "../aacr.json"]);
  expect(report).toMatchObject({ cases: 1, notScored: [{ id: "acme/gone#7" }] });
  expect(report.scores[0]).toMatchObject({ precision: 1, recall: 1 });
});

test.each([
  ["after: [", "Cannot read"],
  ["after: { a.py: x }", "defects"],
  ["after: { a.py: x }\ndefects: []\nmesage: Hi", "mesage"],
  ["after: { ../a.py: x }\ndefects: []", "without `..`"],
  ["after: { a.py: x }\ndefects: [{ file: a.py, line: 2, description: Wrong }]", "there is no such line"],
  ["[]", "There is no case"],
])("refuses %j before any call", async (text, words) => {
  const box = sandbox();
  box.write({ "case.yml": text });
  expect(await box.quorum(["eval", "case.yml"])).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});

test("a finding counts for one defect and a defect for one finding, in the best pairing", () => {
  const defectAt = (line: number) => ({ file: "a", line, alsoAt: [], title: "", description: "" });
  const count = (findings: number[], defects: number[]) =>
    countMatches(
      findings.map((line) => finding({ file: "a", line })),
      defects.map(defectAt),
      () => true,
    );
  expect([count([5, 5], [5]), count([5], [5, 6]), count([7, 2], [5, 10]), count([9], [5])]).toEqual([1, 1, 2, 0]);
});

test("the starter set has 30 changes or more, a third of them clean, each with a test", async () => {
  const cases = await readCases([join(import.meta.dirname, "../../../starter-set")]);
  expect(cases.length).toBeGreaterThanOrEqual(30);
  expect(cases.filter(({ defects }) => defects.length === 0).length).toBeGreaterThanOrEqual(cases.length / 3);
  expect(cases.filter((entry) => !("test" in entry))).toEqual([]);
});

test("runs the starter set by default, outside a repository", async () => {
  const { box, model } = await sandboxWithModel();
  const { report } = await box.report(["eval", "--limit", "3"], { cwd: box.home });
  expect([report.cases, report.scores[0].recall, model.calls.length]).toEqual([3, 0, 3]);
});
