import { expect, test } from "vitest";
import { openShop, short } from "./shop.ts";

const leak = (seed: string) => `const token = "${"ghp"}_${seed}8Zk2LmQ9xT4vB7nR1cW6yH3jD5fG0sApEuK";\n`;
const NO_IMPACT = { impact: false };

async function shop() {
  const opened = await openShop();
  const filed = (sha: string) => opened.tracker.issues.filter(({ title }) => title.includes(short(sha))).length;
  return { ...opened, filed };
}

test("a secret gets its issue, whatever keeps the commit from the models", async () => {
  const { box, model, push, filed } = await shop();
  const old = box.commit({ "old.js": leak("a") });
  const titled = box.commit({ "titled.js": leak("b") }, "WIP: do not look");
  box.write({ "bot.js": leak("c") });
  box.git("add", "-A");
  box.git("commit", "-q", "-m", "Bump", "--author", "renovate[bot] <bot@example.com>");
  const bot = box.git("rev-parse", "HEAD");
  const long = box.commit({ "long.js": `${"line();\n".repeat(9)}${leak("d")}` });
  const { code, outputs, stdout, summary } = await push({
    ...NO_IMPACT,
    "max-commits": 3,
    "max-diff-lines": 5,
    "skip-message-patterns": "WIP*",
    "skip-author-patterns": "renovate*",
  });
  expect([code, model.calls, [old, titled, bot, long].map(filed)]).toEqual([0, [], [1, 1, 1, 1]]);
  expect(outputs).toMatchObject({ reviewed: "false", "critical-count": "4" });
  expect(outputs["skip-reason"]).toContain("diff too large");
  expect(stdout + summary).not.toContain("8Zk2LmQ9");
});

test("a commit that only starts with the word Merge is reviewed", async () => {
  const { box, push, reviews, filed } = await shop();
  const sha = box.commit({ "settings.js": leak("a") }, "Merge user settings");
  expect((await push(NO_IMPACT)).outputs.reviewed).toBe("true");
  expect([reviews().length, filed(sha)]).toEqual([2, 1]);
});

test("a merge answers for the secret that it adds itself, and not for that of its branch", async () => {
  const { box, push, tracker, filed } = await shop();
  box.git("switch", "-q", "-c", "side");
  const side = box.commit({ "side.js": leak("a") });
  box.git("switch", "-q", "main");
  box.git("merge", "-q", "--no-ff", "--no-commit", "side");
  const merge = box.commit({ "slipped-in.js": leak("b") }, "Merge branch 'side'");
  await push({ ...NO_IMPACT, "commit-sha": merge });
  expect(filed(merge)).toBe(1);
  expect(tracker.issues[0].body).toContain("slipped-in.js");
  expect(tracker.issues[0].body).not.toContain("side.js");
  await push(NO_IMPACT);
  expect([filed(side), tracker.issues.length]).toEqual([1, 2]);
});

test.each([
  [{ "max-commits": 1 }, /::error::1 older commit went unreviewed.*Raise `max-commits`.*`strict: false`/],
  [{ "max-diff-lines": 2 }, /::error::\w{7}: Skipped: diff too large.*Raise `max-diff-lines`.*`strict: false`/],
])("%j fails the step where the repository sets fail-on", async (limit, error) => {
  const { box, push } = await openShop(undefined, { ".quorum.yml": "fail-on: critical\nimpact: false\n" });
  box.commit({ "a.js": "a();\n".repeat(3) });
  box.commit({ "b.js": "b();\n" });
  const { code, stdout } = await push(limit);
  expect(code).toBe(1);
  expect(stdout).toMatch(error);
  for (const optOut of [{ strict: false }, { reviewers: "checks" }]) {
    expect((await push({ ...limit, ...optOut })).code).toBe(0);
  }
});

test("a skip by pattern is complete", async () => {
  const { box, push } = await openShop();
  box.commit({ "a.js": "a();\n" }, "WIP");
  expect((await push({ "fail-on": "info", strict: true, "skip-message-patterns": "WIP" })).code).toBe(0);
});

test("what a complete review finds later is filed, once, though the skipped commit has an issue", async () => {
  const { push, commitBug, filed } = await shop();
  const sha = commitBug({ "key.js": leak("a") });
  const inputs = { ...NO_IMPACT, "min-models-for-fix-pr": 0 };
  for (const [limit, issues] of [
    [1, 1],
    [1, 1],
    [99, 2],
    [99, 2],
  ]) {
    await push({ ...inputs, "max-diff-lines": limit });
    expect(filed(sha)).toBe(issues);
  }
});

test("the job of the newest commit checks those that a matrix has no room for", async () => {
  const { box, push, filed } = await shop();
  const oldest = box.commit({ "key.js": leak("a") });
  const filler = "commit refs/heads/main\ncommitter Test <test@example.com> 1700000000 +0000\ndata 5\nStep\n";
  await box.run("git", ["fast-import", "--quiet"], { input: `${filler}from ${oldest}\n${filler.repeat(255)}` });
  const { code, stdout } = await push({
    ...NO_IMPACT,
    "commit-sha": box.git("rev-parse", "HEAD"),
    "fail-on": "critical",
  });
  expect([code, filed(oldest)]).toEqual([1, 1]);
  expect(stdout).toContain("::error::1 older commit went unreviewed, past the 256 jobs of a matrix");
});
