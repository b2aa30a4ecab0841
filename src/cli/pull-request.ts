import { type Environment, variable } from "../environment.ts";

export type PullRequestChoice = Readonly<{
  /** As typed after `--pr`. Undefined for the pull request of the workflow run. */
  number: string | undefined;
  post: boolean;
  given: object;
}>;

/** A bare `quorum` in such a job reviews the job's pull request, and posts. */
export const isPullRequestJob = (env: Environment): boolean =>
  /^pull_request(_target)?$/.test(variable(env, "GITHUB_EVENT_NAME") ?? "") &&
  Boolean(variable(env, "GITHUB_EVENT_PATH") && variable(env, "GITHUB_TOKEN"));

export async function reviewPullRequest(choice: PullRequestChoice): Promise<void> {
  const { reviewInJob, reviewInTerminal } = await import("./pull-request-review.ts");
  const { number } = choice;
  return number === undefined ? reviewInJob(choice.given) : reviewInTerminal(number, choice.post, choice.given);
}
