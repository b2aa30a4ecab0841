import { expect, test } from "vitest";
import { OUTPUTS } from "../../../src/hosts/ci/outputs.ts";
import { reply, sendJson } from "../../support/scripted-model.ts";
import { about, openShop, short, ZEROS } from "./shop.ts";

const hasEveryOutput = (outputs: object) => expect(Object.keys(outputs)).toEqual(Object.keys(OUTPUTS));

/** Commit N adds `stepN.js`, and the reviewers find fault with it. */
async function shopWithSteps(count: number, failing?: number) {
  const shop = await openShop(({ stage, text }) => {
    const step = /Take step (\d+)/.exec(text)?.[1];
    if (Number(step) === failing) return sendJson(400, { error: { message: "Refused" } });
    return stage === "review" && step ? reply(about(`step${step}.js`, `step(${step});`)) : undefined;
  });
  const commits = Array.from({ length: count }, (_, index) =>
    shop.box.commit({ [`step${index + 1}.js`]: `step(${index + 1});\n` }, `Take step ${index + 1}`),
  );
  const filed = () => commits.filter((sha) => shop.tracker.issues.some(({ title }) => title.includes(short(sha))));
  return { ...shop, commits, filed };
}

test("in a push of five commits whose third fails, the other four finish", async () => {
  const { push, commits, filed } = await shopWithSteps(5, 3);
  const { code, stdout, outputs } = await push();
  expect(filed()).toEqual(commits.toSpliced(2, 1));
  expect(code).toBe(1);
  expect(stdout).toContain(`::error::${short(commits[2])}: The review failed`);
  expect(outputs).toMatchObject({ reviewed: "false", "warning-count": "4", "diff-line-count": "5" });
});

test("past max-commits the newest are reviewed and the rest listed, in a partial clone too", async () => {
  const { push, commits, filed } = await shopWithSteps(3);
  const { code, summary } = await push({ "max-commits": 2 }, { depth: 0, fetchFlags: ["--filter=blob:none"] });
  expect([code, filed()]).toEqual([0, commits.slice(1)]);
  expect(summary).toContain("1 older commit went unreviewed");
  expect(summary).toContain(commits[0]);
});

test.each([
  ["a first push, from the root commit", ZEROS, 0],
  ["a force push whose old head is gone", "d".repeat(40), 1],
])("%s is reviewed as the event lists it", async (_, before, from) => {
  const { push, start, commits, filed, reviews } = await shopWithSteps(2);
  const listed = [start, ...commits].slice(from);
  const { code } = await push({}, { event: { before, commits: listed.map((id) => ({ id })) } });
  expect([code, filed(), reviews().length]).toEqual([0, commits, 2 * listed.length]);
});

test("broken settings fail the commit after them, and no other", async () => {
  const { box, push, commits, filed } = await shopWithSteps(1);
  box.commit({ ".quorum.yml": "max-dif-lines: 1\n" });
  box.commit({ ".quorum.yml": null });
  const { code, stdout } = await push();
  expect([code, filed()]).toEqual([1, commits]);
  expect(stdout).toContain("Did you mean `max-diff-lines`?");
});

test("commit-sha works under any event, and against the first parent of a merge", async () => {
  const { box, push, start, reviews } = await shopWithSteps(1);
  box.git("switch", "-q", "-c", "side", start);
  box.commit({ "side.js": "side();\n" });
  box.git("switch", "-q", "main");
  box.git("merge", "-q", "-m", "Bring in the side", "side");
  const event = { before: undefined, after: undefined };
  await push({ "commit-sha": box.git("rev-parse", "HEAD") }, { eventName: "workflow_dispatch", event });
  expect(reviews()[0].text).toContain("side();");
  expect(reviews()[0].text).not.toContain("step(1);");
});

test("skips by subject, author, paths and size each give their reason, and call no model", async () => {
  const { box, model, github, push } = await openShop();
  box.commit({ "a.js": "a();\n" }, "build(deps): bump a/b\n\nMore.");
  box.write({ "b.js": "b();\n" });
  box.git("add", "-A");
  box.git("commit", "-q", "-m", "Bump b", "--author", "dependabot[bot] <bot@example.com>");
  box.commit({ "docs/deep/c.js": "c();\n" });
  box.commit({ "d.js": "d();\n".repeat(4) });
  box.commit();
  const { code, outputs } = await push({
    "skip-message-patterns": "WIP*\r\n\r\nbuild(deps)*\r\n",
    "skip-author-patterns": "*dependabot*",
    "exclude-paths": ":(exclude)docs",
    "max-diff-lines": 3,
  });
  expect([code, model.calls, github.requests]).toEqual([0, [], []]);
  expect(outputs).toMatchObject({ reviewed: "false", "diff-line-count": "4", "critical-count": "0" });
  expect(outputs["skip-reason"].split("; ")).toEqual([
    "message matches pattern: build(deps)*",
    "author matches pattern: *dependabot*",
    expect.stringMatching(/^no file to review: .*exclude/),
    "diff too large: 4 lines, and max-diff-lines is 3",
    "empty commit",
  ]);
});

test("a pathspec that excludes nothing limits the review, as for git, and says so", async () => {
  const { box, push, reviews } = await openShop();
  box.commit({ "src/a.js": "inside();\n", "src/gen/b.js": "carved();\n", "lib/c.js": "outside();\n" });
  const { stdout } = await push({ "exclude-paths": "src/\n:!src/gen" });
  expect(reviews()[0].text.match(/inside\(|carved\(|outside\(/g)).toEqual(["inside("]);
  expect(stdout).toContain("To exclude it, write `:!src/`.");
});

test.each([
  ["a merge", {}, {}, 0, "message matches pattern: Merge*"],
  ["a deleted branch", {}, { after: ZEROS }, 0, "the push deleted a branch or a tag"],
  ["a commit that does not exist", { "commit-sha": "d".repeat(40) }, {}, 1, ""],
  ["a wrong input", { "claude-auth": "maybe" }, {}, 1, ""],
])("%s still sets every output", async (_, inputs, event, exit, reason) => {
  const { box, push } = await openShop();
  box.commit({ "a.js": "a();\n" }, "Merge branch 'side'");
  const { code, outputs, stdout } = await push(inputs, { event });
  hasEveryOutput(outputs);
  expect([code, outputs.reviewed, outputs["skip-reason"]]).toEqual([exit, "false", reason]);
  expect(stdout).not.toContain("unexpected");
});

test("a subject cannot give the runner a command", async () => {
  const { box, push } = await openShop(() =>
    reply(about("a.js", "a();", null, { title: "x\n::add-path::/a ##[group]" })),
  );
  box.commit({ "a.js": "a();\n" }, "::add-path::/b ##[group]");
  const { stdout, outputs } = await push();
  expect(outputs["warning-count"]).toBe("1");
  expect(stdout).not.toMatch(/^\s*::add-path|##\[/m);
});
