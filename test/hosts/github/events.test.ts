import { expect, test } from "vitest";
import { answering, BAD_LINE, GATED, OFF_BY_ONE, shop } from "../../flows/pull-request/shop.ts";
import { addComment } from "../../support/github/comment-routes.ts";
import { FORK } from "../../support/github/driver.ts";
import { userOf } from "../../support/github/route.ts";
import { runAction } from "../../support/github/run-action.ts";

/** Comments on the pull request, and runs the job that this starts, on the default branch. */
function say({ github, pull }, login: string, body: string, options = {}) {
  const comment = addComment(github, pull.number, login, body);
  const event = { action: "created", comment, issue: { number: pull.number, pull_request: {} } };
  return runAction(github, {
    eventName: "issue_comment",
    event,
    sha: github.git("rev-parse", "main"),
    ...GATED,
    ...options,
  });
}

/** The review's run has the id 7. Returns the requests to run it again. */
function addRuns(github, run) {
  const reruns: string[] = [];
  const needs = ["actions"];
  const others = [{ id: 8, event: "pull_request_review_comment", status: "completed", conclusion: "success" }];
  github.routes.push(
    { route: "GET /repo/actions/runs/1", needs, handle: () => ({ id: 1, workflow_id: 5 }) },
    {
      route: "GET /repo/actions/workflows/5/runs",
      needs,
      handle: ({ query }) => ({
        workflow_runs: query.get("head_sha") === github.git("rev-parse", "feature") ? [...others, run] : [],
      }),
    },
    { route: "POST /repo/actions/runs/7/:how", needs, handle: ({ params }) => ({ count: reruns.push(params.how) }) },
  );
  return reruns;
}

test("a maintainer's comments review a fork and update its required check, and never fail their job", async () => {
  const setting = await shop({ pull: {} });
  const { github, model, pull } = setting;
  Object.assign(github.pulls[0], structuredClone(FORK));
  const reruns = addRuns(github, { id: 7, event: "pull_request", status: "completed", conclusion: "failure" });

  for (const login of ["stranger", "other[bot]"]) expect((await say(setting, login, "/quorum review")).code).toBe(0);
  expect([model.calls, pull.summaries()]).toEqual([[], []]);

  const reviewed = await say(setting, "maintainer", "/quorum review");
  expect(reviewed).toMatchObject({ code: 0, outputs: { "critical-count": "1" } });
  expect(reviewed.stdout).toContain("`actions: ");
  expect(pull.inline()).toHaveLength(1);

  github.workflow.permissions.actions = "write";
  github.reviewComments[0].resolvedBy = "maintainer";
  await say(setting, "maintainer", "/quorum review");
  expect(reruns).toEqual(["rerun-failed-jobs"]);
  // The fork's own job has no key.
  const env = {
    QUORUM_REVIEWERS: undefined,
    OPENAI_COMPATIBLE_API_KEY: undefined,
    OPENAI_COMPATIBLE_BASE_URL: undefined,
  };
  expect((await pull.run({ ...GATED, env })).code).toBe(0);

  const wrong = await say(setting, "maintainer", "/quorum ask Why?", { inputs: { effort: "huge" } });
  expect(wrong).toMatchObject({ code: 0, stdout: expect.stringContaining("::warning::The comment waits") });
});

test("a reply's job answers it alone, once, though the answer to the post is lost", async () => {
  const { github, model, pull } = await shop();
  await pull.run();
  const reruns = addRuns(github, { id: 7, event: "pull_request", status: "completed", conclusion: "failure" });
  github.workflow.permissions.actions = "write";
  const comment = {
    id: github.nextId(),
    number: pull.number,
    in_reply_to_id: github.reviewComments[0].id,
    user: userOf("author"),
    body: "Is it?",
  };
  github.reviewComments.push(comment);
  model.script = answering({ outcome: "withdrawn", answer: "No.", quote: "let sum = 0;" });
  model.calls.length = 0;
  github.breakNext(/^POST .*\/replies$/, "lost");
  const event = { comment, pull_request: { number: pull.number } };
  expect((await pull.run({ eventName: "pull_request_review_comment", event, ...GATED })).code).toBe(0);
  expect(model.calls).toHaveLength(1);
  expect(pull.inline().slice(2)).toEqual([expect.stringContaining("**Withdrawn:**")]);
  expect(reruns).toHaveLength(1);
});

test("a merge queue and a comment on an issue pass without a review", async () => {
  const { github, model, pull } = await shop();
  const queued = await pull.run({ eventName: "merge_group", event: { merge_group: {} }, ...GATED });
  expect(queued).toMatchObject({
    code: 0,
    outputs: { status: "skipped" },
    stdout: expect.stringContaining("merge queue"),
  });
  const event = { comment: { user: userOf("maintainer") }, issue: { number: 9 } };
  expect((await pull.run({ eventName: "issue_comment", event, ...GATED })).code).toBe(0);
  expect([model.calls, github.requests]).toEqual([[], []]);
});

test.each([
  [{ draft: true }, { "skip-drafts": true }],
  [{ labels: [{ name: "No Review" }] }, { "skip-labels": "wip, no review" }],
])("%j is skipped on request, but not in a fork's required check", async (fields, skip) => {
  const { github, model, pull } = await shop({ pull: fields });
  const options = { inputs: { ...GATED.inputs, ...skip } };
  expect(await pull.run(options)).toMatchObject({ code: 0, outputs: { status: "skipped" } });
  expect(pull.summary()).toContain("Skipped: the pull request");
  expect(model.calls).toEqual([]);

  Object.assign(github.pulls[0], structuredClone(FORK));
  expect((await pull.run(options)).code).toBe(1);
  expect(pull.summary()).toContain(OFF_BY_ONE.title);
});

test("reviewers get the issue that the description closes, and read again under a new effort, panel or rule", async () => {
  const body = "<!-- Fixes #8 -->\nFixes: #7, closes other/repo#9, see #6";
  const { box, github, model, pull } = await shop({ pull: { body } });
  const handle = ({ params }) => ({ title: `Wish ${params.number}`, body: "Totals must skip gifts." });
  github.routes.push({ route: "GET /repo/issues/:number", needs: ["issues"], handle });
  async function isRead(inputs) {
    model.calls.length = 0;
    await pull.run({ inputs });
    return model.calls.some(({ stage, text }) => stage === "review" && text.includes(BAD_LINE));
  }
  await isRead({});
  expect(model.calls[0].text.match(/Wish \d/g)).toEqual(["Wish 7"]);
  expect(await isRead({})).toBe(false);
  expect(await isRead({ effort: "low" })).toBe(true);
  const inputs = { effort: "low", reviewers: "openai-compatible:two" };
  expect(await isRead(inputs)).toBe(true);
  box.git("switch", "-q", "main");
  box.commit({ ".quorum/rules/money.md": "Count money in cents.\n" });
  pull.push();
  expect(await isRead(inputs)).toBe(true);
  expect(pull.inline()).toHaveLength(1);
});
