import { type Environment, variable } from "../environment.ts";
import { QuorumError } from "../errors.ts";

export type PullRequestChoice = Readonly<{
  /** As typed after `--pr`. Undefined for the pull request of the workflow run. */
  number: number | string | undefined;
  post: boolean;
  given: object;
}>;

/** A bare `quorum` in such a job reviews the job's pull request, and posts. */
export const isPullRequestJob = (env: Environment): boolean =>
  /^pull_request(_target)?$/.test(variable(env, "GITHUB_EVENT_NAME") ?? "") &&
  Boolean(variable(env, "GITHUB_EVENT_PATH") && variable(env, "GITHUB_TOKEN"));

export async function reviewPullRequest(_choice: PullRequestChoice): Promise<void> {
  throw new QuorumError("This build cannot review pull requests.", "Use `quorum --base REF`.");
}
