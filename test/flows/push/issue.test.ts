import { expect, test } from "vitest";
import { writeMarker } from "../../../src/hosts/marker.ts";
import { finds, reply, sendJson } from "../../support/scripted-model.ts";
import { about, BUG, openShop, short } from "./shop.ts";

const NO_FIX = { "min-models-for-fix-pr": 0 };

test("the issue holds findings by severity, who agrees, fixes, failed reviewers and what was not reviewed", async () => {
  const leak = about("pay.js", "pay(card, log);", null, { severity: "critical", title: "Cards reach the log, @all" });
  const { box, github, tracker, push, commitBug } = await openShop((call) =>
    call.model === "three" ? sendJson(401, { error: { message: "Bad key" } }) : finds(BUG, leak)(call),
  );
  box.env.QUORUM_REVIEWERS += ",openai-compatible:three";
  const sha = commitBug({ "pay.js": "pay(card, log);\n", "package-lock.json": "{}\n" });
  const inputs = { "issue-label": "review bot", "issue-title-prefix": "Check" };
  const { code, outputs, stdout } = await push(inputs, { env: { GITHUB_ACTOR: "pusher" } });

  expect(code).toBe(0);
  expect(stdout).toMatch(/::warning::\w+: openai-compatible:three failed/);
  expect(outputs).toMatchObject({ "critical-count": "1", "provider-failures": "openai-compatible:three" });
  expect(tracker.issues).toMatchObject([
    { title: `Check ${short(sha)}: Cards reach the log, @\u200ball (and 1 more)`, labels: [{ name: "review bot" }] },
  ]);
  const stable = (text: string) =>
    text
      .replace(/(?<= v1 )\S+/, "DATA")
      .replaceAll(sha, "SHA")
      .replaceAll(short(sha), "SHORT")
      .replaceAll(github.url, "https://github.com")
      .replace(/(?<=three failed: ).*/, "REASON");
  await expect(stable(tracker.issues[0].body)).toMatchFileSnapshot("golden/issue.md");
  await expect(stable(github.pulls[0].body)).toMatchFileSnapshot("golden/draft-fix.md");
});

test.each([
  ["critical", 0],
  ["info", 1],
])("with min-severity-for-issue at %s, a remark makes %i issues", async (severity, count) => {
  const { tracker, push, commitBug } = await openShop(finds({ ...BUG, severity: count ? "info" : "warning" }));
  commitBug();
  const { summary } = await push({ "min-severity-for-issue": severity, ...NO_FIX });
  expect(tracker.issues).toHaveLength(count);
  expect(summary).toContain(BUG.title);
});

test("a closed issue of AI Commit Review, pages back, is the commit's issue, and ends the matter", async () => {
  const { github, tracker, push, commitBug } = await openShop();
  const sha = commitBug();
  const labels = ["ai-review"];
  const old = tracker.addIssue({ title: `[AI Review] ${short(sha)}: Old news`, state: "closed", labels });
  for (let count = 0; count < 150; count++) tracker.addIssue({ title: "[AI Review] 1234567: Another", labels });
  const { outputs } = await push();
  expect(outputs["issue-url"]).toBe(old.html_url);
  expect(github.requests.filter((request) => !request.startsWith("GET /repos/"))).toEqual([]);
});

test("our issue is known without its title and label, and a stranger's copy does not count", async () => {
  const { tracker, push, commitBug } = await openShop();
  const sha = commitBug();
  const body = writeMarker("issue", { commit: sha });
  tracker.addIssue({ title: `[AI Review] ${short(sha)}: All fine`, body, login: "stranger" });
  await push(NO_FIX);
  Object.assign(tracker.issues[1], { title: "Renamed", labels: [] });
  await push(NO_FIX);
  expect(tracker.issues.map(({ user }) => user.login)).toEqual(["stranger", "github-actions[bot]"]);
});

test("code that a later commit of the push removed is not filed, but code that it moved is", async () => {
  const findings = ["gone.js", "moved.js", "twin.js"].map((file) => about(file, `use("${file}");`));
  const { box, tracker, push } = await openShop((call) =>
    call.text.includes("Add three") ? finds(...findings)(call) : undefined,
  );
  const files = { "gone.js": 'use("gone.js");\n', "moved.js": 'use("moved.js");\n' };
  const sha = box.commit({ ...files, "twin.js": 'use("twin.js");\nwait();\nuse("twin.js");\n' }, "Add three");
  box.commit({
    "gone.js": null,
    "moved.js": "rest();\n",
    "other.js": 'if (ready) {\n  use("moved.js");\n}\n',
    "twin.js": 'wait();\nuse("twin.js");\n',
  });
  // As one job of a matrix, in a shallow clone.
  const { outputs, summary } = await push({ "commit-sha": sha });
  expect(outputs["warning-count"]).toBe("1");
  expect(tracker.issues[0].body.match(/Wrong value in \S+/g)).toEqual(["Wrong value in moved.js"]);
  expect(summary).toContain("Wrong value in gone.js: A later commit of the push changed this code.");
});

test("a secret is filed though a later commit removed it, and though no model may see its file", async () => {
  const { box, tracker, push, reviews } = await openShop();
  const secret = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
  box.commit({ ".env": `TOKEN=${secret}\n` });
  box.commit({ ".env": null });
  const { stdout, summary } = await push();
  expect(tracker.issues[0].body).toContain("Secret in the code");
  expect(tracker.issues[0].body + stdout + summary).not.toContain(secret);
  expect(reviews()).toEqual([]);
});

test("where issues and pull requests are turned off, the settings are named and the findings kept", async () => {
  const { tracker, push, commitBug } = await openShop();
  Object.assign(tracker, { hasIssues: false, actionsMayOpenPulls: false });
  commitBug();
  const { code, stdout, summary, outputs } = await push();
  expect(code).toBe(0);
  expect(stdout).toContain("Turn on Issues under Settings > General > Features.");
  expect(stdout).toContain("Allow GitHub Actions to create and approve pull requests");
  expect(summary).toContain(BUG.description);
  expect(outputs).toMatchObject({ reviewed: "true", "warning-count": "1", "issue-url": "", "fix-pr-url": "" });
});

test("github-token is the token that writes, and a permission that it lacks is named", async () => {
  const { github, tracker, push, commitBug } = await openShop();
  github.accounts["dummy-own-token"] = {
    login: "robot",
    permissions: { contents: "read", issues: "write", "pull-requests": "write" },
  };
  commitBug();
  const { stdout } = await push({ "github-token": "dummy-own-token" });
  expect(tracker.issues[0].user.login).toBe("robot");
  expect(stdout).toContain("Add `contents: write` under `permissions:`");
});

test("a clean commit writes nothing to GitHub", async () => {
  const { github, push, commitBug } = await openShop(() => reply());
  commitBug();
  const { code, outputs, summary } = await push();
  expect([code, outputs.reviewed, github.requests]).toEqual([0, "true", []]);
  expect(summary).toContain("No findings.");
});

test("fail-on fails the step, after the issue is filed", async () => {
  const { tracker, push, commitBug } = await openShop();
  commitBug();
  expect((await push({ "fail-on": "warning", ...NO_FIX })).code).toBe(1);
  expect(tracker.issues).toHaveLength(1);
});

test("with no key the step fails and names the secret, unless the repository asks for the checks alone", async () => {
  const { box, push, commitBug } = await openShop();
  const env = { QUORUM_REVIEWERS: undefined, OPENAI_COMPATIBLE_API_KEY: undefined };
  const before = commitBug({ ".quorum.yml": "reviewers: [checks]\n" });
  const { code, stdout, summary } = await push({}, { env });
  expect(code).toBe(1);
  expect(summary).toContain("`ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}`");
  expect(stdout + summary).not.toContain("--reviewer");

  box.commit({ "more.js": "more();\n" });
  expect((await push({}, { env, event: { before } })).code).toBe(0);
});
