import { expect, test } from "vitest";
import { cart, GATED, GOOD_LINE, OFF_BY_ONE, shop } from "../../flows/pull-request/shop.ts";
import { runAction } from "../../support/github/run-action.ts";
import { finds } from "../../support/scripted-model.ts";

const REVIEW = /^POST .*\/reviews$/;
const SUMMARY = /^POST .*\/comments$/;

test.each(["lost", "502-after", "502", "secondary-rate-limit", "rate-limit"] as const)(
  "each write is made exactly once after the fault %s",
  async (fault) => {
    const { github, pull } = await shop();
    github.breakNext(REVIEW, fault);
    github.breakNext(SUMMARY, fault);
    const { stdout } = await pull.run();
    expect([github.reviews.length, github.reviewComments.length, github.comments.length]).toEqual([1, 1, 1]);
    expect(github.faults.map(({ times }) => times)).toEqual([0, 0]);
    expect(stdout).not.toContain("::warning");
  },
);

test("a run that dies between its review and its summary repeats nothing the next time", async () => {
  const { github, pull } = await shop();
  const dying = pull.run();
  github.breakNext(SUMMARY, () => dying.child.kill("SIGKILL"));
  await dying;
  github.comments.length = 0;
  await pull.run();
  expect([github.reviewComments.length, github.comments.length]).toEqual([1, 1]);
});

test("a review that GitHub refuses loses no finding", async () => {
  const { github, pull } = await shop();
  github.breakNext(REVIEW, { status: 422, message: "Line could not be resolved" });
  expect((await pull.run()).code).toBe(0);
  expect(pull.summary()).toContain(OFF_BY_ONE.description);
  expect(pull.summary()).toContain("Line could not be resolved");
});

test("a commit that cannot be fetched takes the place of the older verdict", async () => {
  const { github, pull, push } = await shop({ script: finds() });
  await pull.run();
  github.workflow.permissions.contents = undefined;
  expect((await push({ "more.js": "export {};\n" })).code).toBe(0);
  expect(pull.summary()).toMatch(/The review failed.*`contents: read`/s);
  expect(pull.summary()).not.toContain("No findings");
});

test.each([
  ["a workflow", {}, "Add `pull-requests: write` under `permissions:`"],
  ["a fork", { head: { ref: "feature", repo: { full_name: "stranger/shop" } } }, "for a fork"],
])("with the read-only token of %s, findings go to the job summary and annotations", async (_, fields, advice) => {
  const { github, pull } = await shop();
  Object.assign(github.pulls[0], fields);
  github.workflow.permissions = { contents: "read", "pull-requests": "read" };
  const { code, stdout, summary } = await pull.run();
  expect(code).toBe(0);
  expect(stdout).toMatch(/^::error .*file=src\/cart.js,line=3/m);
  expect(summary).toContain(OFF_BY_ONE.description);
  expect(summary).toContain(advice);
});

test("when the earlier comments cannot be read, it judges and posts nothing", async () => {
  const { github, pull } = await shop();
  github.workflow.permissions = { contents: "read" };
  const { code, stdout } = await pull.run(GATED);
  expect(code).toBe(1);
  expect(stdout).toContain("Add `pull-requests: write`");
  expect(github.requests.filter((request) => request.startsWith("POST /repos"))).toEqual([]);
});

test("without GraphQL it still finds its comments and marks the fix", async () => {
  const { model, github, pull, push } = await shop();
  github.breakNext(/graphql/, { status: 404, message: "Not Found" }, Number.POSITIVE_INFINITY);
  await pull.run();
  model.script = finds();
  await push({ "src/cart.js": `${cart(GOOD_LINE)}// End.\n` });
  expect(pull.summaries()).toHaveLength(1);
  expect(pull.inline()).toEqual([expect.stringContaining("**Fixed**")]);
});

test.each([
  ["an app", "ghs_dummyApp", "reviewer[bot]"],
  ["a person", "ghp_dummyPerson", "maintainer"],
])("knows its own comments under the token of %s", async (_, token, login) => {
  const { github, pull } = await shop();
  github.accounts[token] = { ...github.workflow, login };
  await pull.run({ inputs: { "github-token": token } });
  await pull.run({ inputs: { "github-token": token } });
  expect([...github.comments, ...github.reviewComments].map(({ user }) => user.login)).toEqual([login, login]);
});

test.each([
  ["a value", {}, { "fail-on": "critcal" }, "`fail-on` cannot be"],
  ["a reviewer", {}, { reviewers: "antropic" }, "Did you mean `anthropic`?"],
  ["a reviewer beside `model`", {}, { reviewers: "antropic", model: "big" }, "Did you mean `anthropic`?"],
  ["a backup model", {}, { "backup-model": "small" }, "`backup-model` cannot be"],
  ["a prompt file", {}, { "prompt-file": "nowhere.md" }, "Cannot find the file"],
  ["a context file", {}, { "context-file": "openai-compatible=nowhere.md" }, "Cannot find the file"],
  ["a key in the base's file", { ".quorum.yml": "fail-onn: critical\n" }, {}, "Did you mean `fail-on`?"],
])("a mistake in %s fails the step, and the summary says so", async (_, base, inputs, message) => {
  const { model, pull } = await shop({ base });
  const { code, stdout, stderr, outputs } = await pull.run({ inputs });
  expect({ code, stderr, status: outputs.status }).toEqual({ code: 1, stderr: "", status: "failed" });
  expect(stdout.match(/^::error::.*/m)?.[0]).toContain(message);
  expect(pull.summary()).toContain("The review failed.");
  expect(pull.summary()).toContain(message);
  expect(model.calls).toEqual([]);
});

test("a check that the repository's file requires is red though the base cannot be fetched", async () => {
  const { github, pull } = await shop({ base: { ".quorum.yml": "fail-on: critical\n" } });
  github.workflow.permissions.contents = undefined;
  expect(await pull.run()).toMatchObject({ code: 1, outputs: { status: "failed" } });
});

test.each([
  ["no key", {}, {}, "`ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}` under `env:`"],
  ["an empty secret", { GEMINI_API_KEY: "" }, {}, "passes `GEMINI_API_KEY` with no value: add that repository secret"],
  ["a provider that lacks its key", {}, { provider: "xai" }, "`XAI_API_KEY: ${{ secrets.XAI_API_KEY }}` under `env:`"],
  ["a key that lacks its model", { OPENAI_COMPATIBLE_API_KEY: "dummy" }, {}, "`reviewers: openai-compatible:MODEL`"],
])("with %s, a warning says what to add to the repository and its workflow", async (_, keys, inputs, advice) => {
  const { pull } = await shop();
  const env = { QUORUM_REVIEWERS: undefined, OPENAI_COMPATIBLE_API_KEY: undefined, ...keys };
  const { code, stdout, summary } = await pull.run({ env, inputs });
  expect(code).toBe(0);
  for (const text of [stdout.match(/^::warning::.*/gm)?.join(), summary, pull.summary()]) {
    expect(text).toContain(advice);
    expect(text).not.toMatch(/--reviewer|quorum (doctor|config)/);
  }
});

test("another event gets a clear message", async () => {
  const { github } = await shop();
  const { code, stdout, outputs } = await runAction(github, {
    eventName: "schedule",
    event: {},
    sha: github.git("rev-parse", "main"),
  });
  expect(code).toBe(1);
  expect(outputs).toMatchObject({ reviewed: "false", "critical-count": "0" });
  expect(stdout).toContain("::error::Quorum finds nothing to review in a `schedule` event.");
});
