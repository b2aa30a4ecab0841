import { expect, test } from "vitest";
import { finds } from "../../support/scripted-model.ts";
import { about, BUG, cart, openShop, short } from "./shop.ts";

test("the fix branch, checked out, passes the test that failed, and is not reviewed once merged", async () => {
  const { box, github, push, commitBug, reviews } = await openShop();
  const sha = commitBug();
  const runTest = async () => (await box.run(process.execPath, ["cart.test.js"])).code;
  expect(await runTest()).toBe(1);
  await push({ "fix-branch-prefix": "fixes/", "fix-pr-title-prefix": "Mend" });
  expect(github.pulls).toMatchObject([{ title: `Mend ${short(sha)}`, body: expect.stringContaining("Closes #1") }]);

  box.git("pull", "-q", "--ff-only", "origin", `fixes/${short(sha)}`);
  expect(await runTest()).toBe(0);
  const calls = reviews().length;
  expect((await push({}, { event: { before: sha } })).outputs["skip-reason"]).toBe("a fix that Quorum made");
  expect(reviews()).toHaveLength(calls);

  box.write({ "extra.js": "extra();\n" });
  box.git("add", "-A");
  box.git("commit", "-q", "--amend", "--no-edit");
  expect((await push({}, { event: { before: sha } })).outputs.reviewed).toBe("true");
});

test.each([
  ["one reviewer's finding", (call) => (call.model === "one" ? finds(BUG)(call) : undefined), {}],
  ["one reviewer's three lenses", finds(BUG), { reviewers: "openai-compatible:one", lens: "code,security,comments" }],
  ["low confidence", (call) => finds({ ...BUG, confidence: call.model === "one" ? "high" : "low" })(call), {}],
  ["min-models-for-fix-pr: 0", finds(BUG), { "min-models-for-fix-pr": 0 }],
  ["a patch that does not parse", finds({ ...BUG, fix: "  for (let i = 0; i < {" }), {}],
  ["a check that fails", finds(BUG), { "fix-check-command": "false\nnode cart.test.js" }],
])("%s gives an issue, but no branch and no pull request", async (_, script, inputs) => {
  const { github, tracker, push, commitBug, fixBranches } = await openShop(script);
  commitBug();
  const { code } = await push(inputs);
  expect([code, tracker.issues.length, fixBranches(), github.pulls]).toEqual([0, 1, [], []]);
});

test("of the reviewers' fixes, the one that most agree on goes in", async () => {
  const odd = { ...BUG, fix: "  sum = 3;" };
  const { box, github, push, commitBug, fixBranches } = await openShop((call) =>
    finds(call.model === "one" ? odd : BUG)(call),
  );
  box.env.QUORUM_REVIEWERS += ",openai-compatible:three";
  commitBug();
  await push({ "min-models-for-fix-pr": 3 });
  expect(github.git("show", `${fixBranches()[0]}:cart.js`)).toBe(cart("0").trim());
});

test("patches go onto the base's tip, and the pull request says why the others were left out", async () => {
  const files = {
    "[id] café.sh": "echo one\r\necho two\r\n",
    "a.json": '{"a": 1}\n',
    "b.yml": "b: 1\n",
    "stale.js": "stale(1);\n",
    ".github/workflows/ci.yml": "on: push\n",
  };
  const overlapping = { title: "Missing null guard", description: "Throws on null input.", category: "crash" };
  const { box, github, push, commitBug, fixBranches } = await openShop(
    finds(
      { ...BUG, severity: "critical" },
      { ...BUG, ...overlapping, fix: "  for (const price of prices ?? []) sum += price;" },
      about("[id] café.sh", "echo one", "echo 1"),
      about("a.json", '{"a": 1}', '{"a": 2,}'),
      about("b.yml", "b: 1", "b: [2"),
      about("stale.js", "stale(1);", "stale(2);"),
      about(".github/workflows/ci.yml", "on: push", "on: pull_request"),
    ),
  );
  const sha = commitBug(files);
  box.git("switch", "-q", "-c", "next");
  const tip = box.commit({ "cart.js": null, "lib/cart.js": `// Totals.\n${cart("1")}`, "stale.js": "fresh();\n" });
  box.git("push", "-q", "origin", "next");
  box.git("switch", "-q", "main");
  await push({ "commit-sha": sha, "base-branch": "next" });

  const [branch] = fixBranches();
  expect(github.git("rev-parse", `${branch}^`)).toBe(tip);
  expect(github.git("diff", "--name-only", "-z", tip, branch)).toBe("[id] café.sh\0lib/cart.js\0");
  expect(github.git("show", `${branch}:lib/cart.js`)).toBe(`// Totals.\n${cart("0")}`.trim());
  expect(github.git("cat-file", "blob", `${branch}:[id] café.sh`)).toBe("echo 1\r\necho two");
  const { body, base } = github.pulls[0];
  expect(base.ref).toBe("next");
  expect(body).toContain("Part of #1");
  expect(body).toMatch(/null guard.*another fix changes the same lines/);
  expect(body).toMatch(/a\.json.*does not parse/);
  expect(body).toMatch(/b\.yml.*does not parse/);
  expect(body).toMatch(/stale\.js.*no longer there/);
  expect(body).toMatch(/ci\.yml.*workflow files are never patched/);
});

test("a patch that breaks the check is left out, and the others stay", async () => {
  const harmful = about("tax.js", "exports.rate = 1;", "process.exit(3);");
  const { box, github, push, commitBug, fixBranches } = await openShop(finds(BUG, harmful));
  box.git("switch", "-q", "-c", "release/1.x");
  commitBug({ "tax.js": "exports.rate = 1;\n" });
  await push({ "fix-check-command": "node cart.test.js && node tax.js" });
  expect(github.pulls[0].base.ref).toBe("release/1.x");
  expect(github.git("diff", "--name-only", "release/1.x", fixBranches()[0])).toBe("cart.js");
  expect(github.pulls[0].body).toMatch(/tax\.js.*the check command failed \(exit code 3\)/);
});

test("a repository's settings cannot name the check command", async () => {
  const { box, github, push, commitBug } = await openShop();
  const before = box.commit({ ".quorum.yml": "fix-check-command: exit 1\nissue-title-prefix: Ours\n" });
  commitBug({ ".quorum.yml": "skip-message-patterns: '*'\n" });
  const { stdout } = await push({}, { event: { before } });
  expect(stdout).toContain("Ignored `fix-check-command`");
  expect(github.pulls).toHaveLength(1);
});

test("a job without a checkout fetches what it needs, and gets its fix", async () => {
  const { box, github, push, commitBug } = await openShop();
  commitBug();
  box.commit({ "more.txt": "More.\n" });
  const { code, stdout } = await push({}, { env: { GITHUB_WORKSPACE: box.home } });
  expect([code, github.pulls.length], stdout).toEqual([0, 1]);
});
