import type { Sandbox } from "../sandbox.ts";
import { addPull, currentPull } from "./pull-routes.ts";
import { type Job, prepareJob } from "./run-action.ts";
import type { StandIn } from "./server.ts";

/** Opens a pull request from the sandbox's branch `feature`, which must be checked out. */
export function openPull(box: Sandbox, github: StandIn, fields = {}) {
  const push = () => box.git("push", "-q", "--force", "origin", "main", "feature");
  push();
  const { number } = addPull(github, { head: "feature", ...fields });

  /** The commit that `actions/checkout` gives by default. */
  function mergeCommit(base: string, head: string) {
    const tree = github.git("merge-tree", "--write-tree", base, head);
    const sha = github.git("commit-tree", tree, "-p", base, "-p", head, "-m", "Merge");
    github.git("update-ref", `refs/pull/${number}/merge`, sha);
    return sha;
  }

  /** The job for the pull request as it is now. */
  function job({ checkout = "head", ...rest }: Partial<Job> & { checkout?: "head" | "merge" | "base" } = {}) {
    const pull = currentPull(github, number);
    const sha = checkout === "merge" ? mergeCommit(pull.base.sha, pull.head.sha) : pull[checkout].sha;
    const event = { action: "synchronize", number, pull_request: pull };
    return prepareJob(github, { eventName: "pull_request", event, sha, ref: `refs/pull/${number}/merge`, ...rest });
  }

  const summaries = () => github.comments.filter(({ user }) => user.login === github.workflow.login);
  return {
    number,
    push,
    job,
    run: (options?: Parameters<typeof job>[0]) => job(options).start(),
    summaries,
    /** The summary as people see it. */
    summary: () => visible(summaries().at(-1)?.body ?? ""),
    inline: () => github.reviewComments.map(({ body }) => visible(body)),
  };
}

export const visible = (body: string) => body.replace(/^<!-- quorum:.*-->\s*/, "");
