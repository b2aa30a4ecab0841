import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OFF_BY_ONE } from "../../flows/pull-request/shop.ts";
import { prepareJob } from "../../support/gitlab/job.ts";
import { PROJECT, TOKEN } from "../../support/gitlab/project.ts";
import { GATE, shop } from "./shop.ts";

/** The target has moved on since the merge request began, and another one is ahead of it in the train. */
async function busyShop() {
  const made = await shop();
  const { box, gitlab } = made;
  box.commit({ "src/tax.js": "export const taxRate = 0.2;\n" });
  box.git("switch", "-q", "main");
  box.commit({ "later.js": "export const onMain = 1;\n", ".quorum.yml": "prompt: Rule of the target.\n" });
  box.git("switch", "-q", "-c", "train");
  box.commit({ "ahead.js": "export const inTrain = 1;\n" });
  box.git("push", "-q", gitlab.fileUrl, "train");
  gitlab.push();
  return made;
}

test.each([
  { kind: "detached", fork: "stranger/shop" },
  { kind: "merged_result" },
  { kind: "merge_train" },
  { kind: "branch" },
] as const)("a $kind pipeline reviews the merge request alone, and posts if it has a token", async (job) => {
  const { model, gitlab, run } = await busyShop();
  for (const GITLAB_TOKEN of [undefined, TOKEN]) {
    model.calls.length = 0;
    const { code, stdout } = await run(GATE, { ...job, env: { GITLAB_TOKEN } });
    expect([code, stdout]).toEqual([1, expect.stringContaining("The loop reads past the end")]);
    expect(model.calls[0].text).toMatch(/Rule of the target.*taxRate/s);
    expect(model.calls[0].text).not.toMatch(/onMain|inTrain/);
    expect(stdout.includes("Nothing is posted")).toBe(!GITLAB_TOKEN);
    expect(gitlab.discussions).toHaveLength(GITLAB_TOKEN ? 2 : 0);
  }
});

test("the job of `quorum init` only advises, and without a token still prints the review and saves the report", async () => {
  const { gitlab } = await shop();
  const job = prepareJob(gitlab, { env: { GITLAB_TOKEN: undefined } });
  const { code, stdout } = await job.start(["--format", "gitlab", "--output", "quality.json"]);
  const entries = () => JSON.parse(readFileSync(join(job.workspace, "quality.json"), "utf8"));
  expect([code, stdout]).toEqual([0, expect.stringContaining("The loop reads past the end")]);
  expect(entries()).toEqual([
    {
      description: expect.stringContaining(`${OFF_BY_ONE.title}. ${OFF_BY_ONE.description}`),
      check_name: expect.stringMatching(/^quorum\/\w+$/),
      fingerprint: expect.stringMatching(/^\w{64}$/),
      severity: "critical",
      location: { path: "src/cart.js", lines: { begin: 3 } },
    },
  ]);
  await job.start(["--format", "gitlab", "--output", "quality.json", "--max-diff-lines", "1", "--no-cache"]);
  expect(entries()[0]).toMatchObject({ check_name: "quorum/incomplete" });
});

test.each([
  ["read_api", TOKEN, "The token lacks the scope `api`."],
  ["read_repository", TOKEN, "The token lacks the scope `api`."],
  ["api", "expired-token", "GitLab wants a valid token"],
] as const)("with the scope %s and %s, the job names the cause and still judges", async (scope, token, cause) => {
  const { gitlab, run } = await shop();
  gitlab.scope = scope;
  const { code, stdout, stderr } = await run(GATE, { env: { GITLAB_TOKEN: token } });
  expect([code, gitlab.discussions]).toEqual([1, []]);
  expect(stderr.split(cause)).toHaveLength(2);
  expect(stdout).toContain("The loop reads past the end");
  expect(stdout + stderr).not.toContain(token);
});

test("--pr reads and --post posts, on the server that the user named and no other", async () => {
  const { box, gitlab } = await shop();
  const env = { GITLAB_TOKEN: TOKEN, GITLAB_URL: `${gitlab.url}/` };
  box.git("remote", "add", "origin", `${gitlab.url}/${PROJECT}.git`);
  expect(await box.quorum(["--pr", "!12"], { env })).toMatchObject({ code: 1 });
  expect(gitlab.discussions).toEqual([]);
  expect((await box.quorum(["--pr", "13"], { env })).stderr).toContain("Check that it exists");
  const { stderr } = await box.quorum(["--pr", "12", "--post"], { env });
  expect(stderr).toContain(`Posted: ${gitlab.url}/${PROJECT}/-/merge_requests/12#note_${gitlab.summaries()[0].id}`);

  // The proxy is the stand-in, so a request that should not be made cannot leave the machine.
  const unnamed = { env: { GITLAB_TOKEN: TOKEN, HTTPS_PROXY: new URL(gitlab.url).origin } };
  box.write({ ".env": `GITLAB_URL=${gitlab.url}\nGITLAB_HOST=${gitlab.url}\n` });
  for (const remote of [`${gitlab.url}/${PROJECT}.git`, `git@git.example.com:${PROJECT}.git`]) {
    box.git("remote", "set-url", "origin", remote);
    const refused = await box.quorum(["--pr", "12", "--host", "gitlab"], unnamed);
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("set GITLAB_URL to its address") });
  }
});
