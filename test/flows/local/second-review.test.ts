import { expect, test } from "vitest";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { finds } from "../../support/scripted-model.ts";

const code = (name: string, line: string) => `def ${name}(items):\n    ${line}\n`;
const BASE = { "mean.py": code("mean", "return 0"), "last.py": code("last", "return None") };
const MEAN = {
  file: "mean.py",
  title: "Divides by zero",
  quote: "return sum(items) / len(items)",
  severity: "critical",
};
const LAST = { file: "last.py", title: "Reads past the end", quote: "return items[len(items)]" };
const FAULTY = { "mean.py": code("mean", MEAN.quote), "last.py": code("last", LAST.quote) };

/** After a first review with two findings, the model is silent. */
async function reviewedOnce() {
  const { box, model } = await sandboxWithModel(BASE, finds(MEAN, LAST));
  box.git("switch", "-qc", "feature");
  box.write(FAULTY);
  const first = (await box.report()).report;
  model.script = () => undefined;
  async function again(...args: string[]) {
    const { code, report } = await box.report([...args, "--no-cache"]);
    const titles = (findings) => findings.map(({ title }) => title);
    return { code, open: titles(report.findings), fixed: titles(report.sinceLast?.fixed ?? []) };
  }
  return { box, model, first, again };
}

test("tells new, still open and fixed apart, and asks nothing twice", async () => {
  const { box, model, first } = await reviewedOnce();
  expect(first.sinceLast).toBeUndefined();
  const calls = model.calls.length;
  expect((await box.report()).report.sinceLast.stillOpen).toEqual(first.findings.map(({ id }) => id));
  expect(model.calls).toHaveLength(calls);

  const added = { file: "first.py", title: "Skips the first item", quote: "return items[1]" };
  model.script = finds(added);
  box.write({
    "mean.py": `import os\n\n${FAULTY["mean.py"]}`,
    "last.py": code("last", "return items[-1]"),
    "first.py": code("first", added.quote),
  });
  const { code: exit, stdout } = await box.quorum();
  expect(exit).toBe(1);
  expect(model.calls[calls].text).toContain("## Earlier findings");
  expect(stdout).toMatch(/mean.py:4 · still open.*> 4 │ +return sum.*first.py:2 · new.*Fixed\n.*Reads past the end/s);
  expect(stdout).toContain("Since the last review: 1 new, 1 still open, 1 fixed.");
  expect((await box.quorum(["show"])).stdout).toContain("Since the last review: 1 new, 1 still open, 1 fixed.");
});

test("a review speaks only for its own paths and the code that it read", async () => {
  const { box, again } = await reviewedOnce();
  const nothing = { code: 0, open: [], fixed: [] };
  expect(await again("last.py")).toEqual({ code: 0, open: [LAST.title], fixed: [] });
  expect(await again("--staged")).toEqual(nothing);
  box.commit();
  expect(await again()).toEqual(nothing);
  expect(await again("--commit", "main")).toEqual(nothing);

  box.git("switch", "-qc", "other", "main");
  box.write({ "mean.py": code("mean", "return 1"), "last.py": code("last", "return 2") });
  expect(await again()).toEqual(nothing);
  box.git("switch", "-qf", "feature");
  expect(await again("--branch")).toEqual({ code: 1, open: [MEAN.title, LAST.title], fixed: [] });
});

test("findings follow their work to another branch, until it is merged", async () => {
  const { box, again } = await reviewedOnce();
  const nothing = { code: 0, open: [], fixed: [] };
  box.git("switch", "-qc", "second");
  box.write({ "last.py": code("last", "return items[-1]") });
  expect(await again()).toEqual({ code: 1, open: [MEAN.title], fixed: [LAST.title] });
  box.commit();
  box.git("branch", "-m", "third");
  expect(await again("--branch")).toEqual({ code: 1, open: [MEAN.title], fixed: [] });
  box.git("switch", "-q", "feature");
  expect(await again()).toEqual(nothing);
  box.git("merge", "-q", "third");
  box.write({ "mean.py": `import os\n\n${FAULTY["mean.py"]}` });
  expect(await again()).toEqual(nothing);
});

test("a finding on old code follows a branch's work, and does not reach a sibling that edits the same file", async () => {
  const file = (line: string) => `${code("first", line)}\n\n${FAULTY["mean.py"]}`;
  const { box, model } = await sandboxWithModel({ "mean.py": file("return 0") }, finds(MEAN));
  box.write({ "mean.py": file("return []") });
  expect((await box.quorum()).code).toBe(1);
  model.script = () => undefined;
  box.git("switch", "-qc", "feature");
  expect((await box.quorum(["--no-cache"])).code).toBe(1);
  box.commit();
  box.git("switch", "-qc", "sibling", "main");
  box.write({ "mean.py": file("return 2") });
  expect((await box.quorum()).code).toBe(0);
});

test("a weaker repeat that a threshold hides does not clear an open finding", async () => {
  const { box, model, again } = await reviewedOnce();
  model.script = finds({ ...MEAN, severity: "info" }, LAST);
  const { code, report } = await box.report(["--no-cache", "--min-severity", "critical"]);
  expect([code, report.findings, report.dropped]).toMatchObject([1, [{ title: MEAN.title }], [{ title: LAST.title }]]);

  const two = ["-r", "openai-compatible:one", "-r", "openai-compatible:two", "--no-cross-check", "--min-votes", "2"];
  model.script = finds(MEAN);
  await again(...two);
  model.script = (call) => finds(...(call.model === "one" ? [MEAN, LAST] : []))(call);
  expect(await again(...two)).toEqual({ code: 1, open: [MEAN.title], fixed: [] });
});

test("a rule that was tried and then narrowed takes its findings with it", async () => {
  const rule = ".quorum/rules/sums.md";
  const { box, model } = await sandboxWithModel(BASE, finds({ ...MEAN, rule }));
  box.write({ ...FAULTY, [rule]: "Never divide.\n" });
  expect((await box.report(["mean.py"])).report.findings).toMatchObject([{ rule }]);
  model.script = () => undefined;
  box.write({ [rule]: "---\npathz: last.py\n---\nNever divide.\n" });
  expect((await box.quorum(["mean.py"])).code).toBe(1);
  box.write({ [rule]: "---\npaths: last.py\n---\nNever divide.\n" });
  expect((await box.report(["mean.py"])).report.findings).toEqual([]);
});

test("a change that is taken back is fixed, and open again when it returns; a dismissal closes it", async () => {
  const { box, first, again } = await reviewedOnce();
  box.write(BASE);
  expect(await again()).toEqual({ code: 0, open: [], fixed: [MEAN.title, LAST.title] });
  box.write(FAULTY);
  expect(await again()).toEqual({ code: 1, open: [MEAN.title, LAST.title], fixed: [] });
  await box.quorum(["dismiss", first.findings[0].id]);
  expect(await again()).toEqual({ code: 0, open: [LAST.title], fixed: [] });
});

test("an edit that no model read fixes nothing, and a damaged memory stops no review", async () => {
  const { box, model, again } = await reviewedOnce();
  box.write({ "mean.py": code("mean", "return 1") });
  model.script = () => "No JSON here.";
  expect(await again()).toEqual({ code: 3, open: [MEAN.title, LAST.title], fixed: [] });
  model.script = () => undefined;
  box.write({ ".git/quorum/findings.json": "{" });
  expect((await box.report()).report).toMatchObject({
    status: "reviewed",
    notices: [expect.stringContaining("damaged")],
  });
});

test("a secret that was committed is not called fixed because the next edit does not add it", async () => {
  const { box } = await sandboxWithModel({ "a.py": "a = 1\n" });
  const secret = `a = 1\nTOKEN = "ghp_${"a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"}"\n`;
  box.write({ "a.py": secret });
  expect((await box.report()).report.findings).toHaveLength(1);
  box.commit();
  box.write({ "a.py": `${secret}b = 2\n` });
  expect((await box.report()).report.sinceLast).toBeUndefined();
});

test("a finding in a caller stays open through a rebase and a stash", async () => {
  const caller = { file: "nap.js", title: "Passes seconds", quote: "wait(2);", severity: "critical" };
  const wait = (factor: string) => ({ "wait.js": `export function wait(time) {\n  return sleep(time${factor});\n}\n` });
  const base = { ...wait(" * 1000"), "nap.js": 'import { wait } from "./wait.js";\n\nwait(2);\n' };
  const { box, model } = await sandboxWithModel(base, finds(caller));
  const open = async (...args: string[]) =>
    (await box.report([...args, "--no-cache"])).report.findings.map(({ title }) => title);
  box.git("switch", "-qc", "feature");
  box.write({ ...wait(""), "notes.txt": "one\n" });
  expect(await open()).toEqual([caller.title]);
  model.script = () => undefined;

  box.git("stash", "-qu");
  expect(await open()).toEqual([]);
  box.git("stash", "pop", "-q");
  box.write({ "notes.txt": "two\n" });
  expect(await open()).toEqual([caller.title]);

  box.commit();
  box.git("switch", "-q", "main");
  box.commit({ "later.txt": "later\n" });
  box.git("rebase", "-q", "main", "feature");
  expect(await open("--branch")).toEqual([caller.title]);
  box.write({ "wait.js": `// Sleeps.\n\n${wait("")["wait.js"]}` });
  expect(await open("--branch")).toEqual([caller.title]);
  box.write(wait(" * 1e3"));
  expect(await open("--branch")).toEqual([]);
});

test("--whole remembers on a new branch, and does not pass an edit that git overlooks", async () => {
  const { box, model } = await sandboxWithModel(FAULTY, finds(MEAN));
  await box.quorum(["--whole", "mean.py"]);
  model.script = () => undefined;
  box.git("switch", "-qc", "mend");
  box.write({ "mean.py": `import os\n\n${FAULTY["mean.py"]}` });
  expect((await box.report(["--whole", "mean.py"])).report.findings).toMatchObject([{ title: MEAN.title }]);

  box.git("update-index", "--skip-worktree", "last.py");
  expect((await box.quorum(["--whole", "last.py"])).code).toBe(0);
  box.write({ "last.py": BASE["last.py"] });
  expect(await box.quorum(["--whole", "last.py"])).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("skip-worktree"),
  });
});
