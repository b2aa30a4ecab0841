import { sandboxWithModel } from "../../support/fixtures.ts";
import { standInGitHub } from "../../support/github/fixtures.ts";
import { REPOSITORY } from "../../support/github/hub.ts";
import { addIssueTracker } from "../../support/github/issue-routes.ts";
import { type Job, prepareJob } from "../../support/github/run-action.ts";
import type { Files } from "../../support/sandbox.ts";
import { finds, type Script } from "../../support/scripted-model.ts";

export const ZEROS = "0".repeat(40);

export const cart = (start: string) => `function total(prices) {
  let sum = 0;
  for (let i = ${start}; i < prices.length; i++) sum += prices[i];
  return sum;
}
module.exports = { total };
`;

export const SHOP = {
  "cart.js": cart("0"),
  "cart.test.js": 'require("node:assert").equal(require("./cart.js").total([1, 2]), 3);\n',
};

export const BUG = {
  title: "The total skips the first price",
  description: "The loop starts at index 1, so the first price is never added.",
  file: "cart.js",
  line: 3,
  quote: "  for (let i = 1; i < prices.length; i++) sum += prices[i];",
  fix: "  for (let i = 0; i < prices.length; i++) sum += prices[i];",
};

/** A finding about a file of one line. */
export const about = (file: string, quote: string, fix: string | null = null, more = {}) => ({
  title: `Wrong value in ${file}`,
  description: `The value in ${file} is wrong.`,
  ...{ file, line: 1, quote, fix, ...more },
});

/** A repository on the stand-in for GitHub, with two scripted reviewers. */
export async function openShop(script: Script = finds(BUG), files: Files = SHOP) {
  const { box, model } = await sandboxWithModel(files, script);
  box.env.QUORUM_REVIEWERS = "openai-compatible:one,openai-compatible:two";
  const github = await standInGitHub(box);
  github.workflow.permissions.contents = "write";
  const tracker = addIssueTracker(github);
  const start = box.git("rev-parse", "HEAD");

  /** Pushes the current branch, and prepares the job that this starts. */
  function prepare(job: Partial<Job> = {}) {
    const [sha, ref] = [box.git("rev-parse", "HEAD"), box.git("symbolic-ref", "HEAD")];
    box.git("push", "-q", "--force", "origin", ref);
    const repository = { full_name: REPOSITORY, private: true, default_branch: "main" };
    const event = { ref, before: start, after: sha, repository, ...job.event };
    return prepareJob(github, { eventName: "push", sha, ref, ...job, event });
  }
  const push = (inputs: Job["inputs"] = {}, job: Partial<Job> = {}) => prepare({ inputs, ...job }).start();
  const commitBug = (more: Files = {}) => box.commit({ "cart.js": cart("1"), ...more }, "Speed up the total");
  const fixBranches = () =>
    github
      .git("for-each-ref", "--format=%(refname:short)", "refs/heads")
      .split("\n")
      .filter((name) => /\/[0-9a-f]{7}$/.test(name));
  const reviews = () => model.calls.filter(({ stage }) => stage === "review");
  return { box, model, github, tracker, start, prepare, push, commitBug, fixBranches, reviews };
}

export const short = (sha: string) => sha.slice(0, 7);
