import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { standIn } from "../../reviewers/agents/stand-in.ts";
import { sandbox, sandboxWithModel } from "../../support/fixtures.ts";
import { completion, finds } from "../../support/scripted-model.ts";

const FILE = "my lib/größe.py";
const FINDING = { file: FILE, quote: "return sum(xs) / len(xs)", title: "The mean of an empty list crashes" };
const mean = (body: string, top = "") => `${top}def mean(xs):\n    ${body}\n`;
const fileOf = (sha: string) => `${sha.slice(0, 12)}.yml`;

async function history() {
  const start = { [FILE]: mean("return 0"), "use.py": "x = 1\n", "limit.py": "most = 1\n" };
  const { box, model } = await sandboxWithModel(start, finds(FINDING));
  const faulty = box.commit({ [FILE]: mean(FINDING.quote) }, "Compute the mean");
  const ordinary = box.commit({ "greet.py": "print('hello')\n" }, "Greet");
  box.commit({ "README.md": "Words\n" }, "Describe it");
  const wish = box.commit({ "limit.py": "most = 2\n" }, "Allow two");
  // The faulty line moves down before it is fixed, and gains a caller.
  box.commit({ [FILE]: mean(FINDING.quote, "import os\n\n"), "use.py": "LATER = mean([])\n" }, "Use the mean");
  box.commit({ "use.py": "LATER = mean([1])\n" }, "Fix the call, with no test");
  const mended = mean("return sum(xs) / max(len(xs), 1)  # LATER", "import os\n\n");
  box.commit({ [FILE]: mended, "tests/test_mean.py": "LATER = 1\n" }, "Fix: the mean of an empty list crashes");
  box.commit({ "limit.py": "most = 3\n", "tests/test_limit.py": "LATER = 3\n" }, "Fix the limit");
  return { box, model, faulty, ordinary, wish };
}

test("a dry run writes cases that point at the lines of the old commit, and keeps a file that was edited", async () => {
  const { box, model, faulty, ordinary, wish } = await history();
  box.git("config", "diff.noprefix", "true");
  box.git("config", "color.ui", "always");
  box.git("config", "blame.ignoreRevsFile", "missing");
  const args = ["eval", "--from-history", "--dry-run", "--output", "../cases", "--judge", "openai-compatible:judge"];
  expect(await box.quorum(args)).toMatchObject({ code: 0, stdout: expect.stringContaining(fileOf(faulty)) });
  expect(model.calls).toEqual([]);
  expect(readdirSync(join(box.folder, "cases")).sort()).toEqual([faulty, ordinary, wish].map(fileOf).sort());
  expect(parse(box.read(`../cases/${fileOf(faulty)}`))).toMatchObject({
    version: 1,
    repository: "../repo",
    head: faulty,
    defects: [{ file: FILE, line: 2, endLine: 2, description: expect.stringContaining("max(len(xs), 1)") }],
  });
  expect(parse(box.read(`../cases/${fileOf(ordinary)}`)).defects).toEqual([]);

  const edited = `# Read.\n${box.read(`../cases/${fileOf(wish)}`)}`;
  box.write({ [`../cases/${fileOf(wish)}`]: edited });
  expect((await box.report([...args, "--limit", "1"])).report.files).toEqual([join(box.folder, "cases", fileOf(wish))]);
  expect(box.read(`../cases/${fileOf(wish)}`)).toBe(edited);
});

test("the judge weeds, reviewers see nothing later, and requests, rounds and bytes are counted", async () => {
  const { box, model, wish } = await history();
  const lookUps = [
    ["search", { text: "mean" }],
    ["read", { path: FILE }],
    ["read", { path: "tests/test_mean.py" }],
    ["callers", { path: FILE, name: "mean" }],
  ].map(([name, input], at) => ({
    id: `c${at}`,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  model.script = (call) => {
    if (call.text.includes("# Label check"))
      return { defect: call.text.includes("max(len"), description: FINDING.title };
    if (call.model === "judge") return { pairs: [{ pair: 1, same: true }] };
    if (!call.text.includes("Compute the mean")) return undefined;
    const hasLooked = call.body.messages.some(({ role }) => role === "tool");
    return call.stage === "review" && !hasLooked
      ? completion({ tool_calls: lookUps }, "tool_calls")
      : finds(FINDING)(call);
  };
  const args = ["eval", "--from-history", "--judge", "openai-compatible:judge"];
  const { report, stderr } = await box.report(args);
  expect(stderr).toContain(`The judge left out ${wish.slice(0, 12)}`);
  expect(report).toMatchObject({ cases: 2, cleanCases: 1, defects: 1 });
  expect(box.git("status", "--porcelain")).toBe("");

  const sent = model.calls.filter((call) => call.model === "one").map(({ body }) => JSON.stringify(body));
  expect(sent.join()).toContain(`${FILE}:1`);
  expect(sent.join()).not.toContain("LATER");
  expect(report.scores).toMatchObject([
    { recall: 1, requests: 3, rounds: 3 },
    { recall: 1, requests: 4, rounds: 4, bytes: Buffer.byteLength(sent.join("")) },
  ]);
  // From the cache, the figures are those of the first run.
  expect((await box.quorum(args)).stdout).toMatch(/Requests +Rounds +Sent\n(.*\n)+.*on +2\.0 +2\.0 +[\d.]+ KB/);
});

test("an agent's copy holds the old commit and no history, and its requests are unknown", async () => {
  const { box } = await history();
  const agent = standIn(box, "claude");
  const { report } = await box.report(["eval", "--from-history", "--limit", "1", "-r", "claude", "--no-cross-check"]);
  const trees = agent.runs().map(({ tree }) => tree);
  expect(trees).toEqual([expect.objectContaining({ "limit.py": "most = 2\n" })]);
  expect(JSON.stringify(trees)).not.toMatch(/LATER|\.git\//);
  expect(report.scores[0]).toMatchObject({ requests: null, rounds: null, bytes: null });
});

test("a case is kept when the judge fails, and none is scored when it refuses all", async () => {
  const { box, model } = await history();
  const args = ["eval", "--from-history", "--limit", "1", "--judge", "openai-compatible:judge"];
  model.script = (call) => (call.model === "judge" ? "Hard to say." : undefined);
  expect(await box.quorum(args)).toMatchObject({ code: 0, stderr: expect.stringContaining("is kept unchecked") });
  model.script = () => ({ defect: false, description: "A wish." });
  expect(await box.quorum(args)).toMatchObject({ code: 2, stderr: expect.stringContaining("No case is left") });
});

test("says why a history gives no cases", async () => {
  const box = sandbox();
  const refuses = async (words: string, cwd = ".", ...more: string[]) =>
    expect(await box.quorum(["eval", "--from-history", ...more], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(words),
    });
  await refuses("has no commits");
  box.commit({ "a.py": "a = 1\n" });
  box.commit({ "a.py": "a = 2\n" });
  await refuses("Found no case in 2 commits");
  await refuses("takes no files", ".", "cases");
  box.git("clone", "-q", "--depth=1", pathToFileURL(box.root).href, "../shallow");
  await refuses("git fetch --unshallow", "../shallow");
  box.git("config", "uploadpack.allowFilter", "true");
  box.git("clone", "-q", "--filter=blob:none", pathToFileURL(box.root).href, "../partial");
  await refuses("partial clone", "../partial");
});

test("a fix made on two branches is one defect, and a commit with a huge source file is no case", async () => {
  const { box } = await sandboxWithModel({ [FILE]: mean("return 0") }, finds());
  const faulty = box.commit({ [FILE]: mean(FINDING.quote) }, "Compute the mean");
  box.commit({ "table.py": "row = 1\n".repeat(140_000), "greet.py": "print('hello')\n" }, "Add a table");
  const fix = { [FILE]: mean("return sum(xs) / max(len(xs), 1)"), "tests/test_mean.py": "x = 1\n" };
  box.git("checkout", "-qb", "stable");
  box.commit(fix, "Fix the mean on the stable branch");
  box.git("checkout", "-q", "-");
  box.commit(fix, "Fix the mean");
  box.git("merge", "-q", "--no-edit", "stable");
  await box.quorum(["eval", "--from-history", "--dry-run", "--output", "../cases"]);
  const cases = readdirSync(join(box.folder, "cases")).map((name) => parse(box.read(`../cases/${name}`)));
  expect(cases.find(({ head }) => head === faulty).defects).toHaveLength(1);
  expect(cases.map(({ head }) => box.git("log", "-1", "--format=%s", head).trim())).not.toContain("Add a table");
});
