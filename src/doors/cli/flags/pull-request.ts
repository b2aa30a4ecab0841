import { type Environment, variable } from "../../../base/environment.ts";
import { QuorumError } from "../../../base/errors.ts";
import { failsIfIncomplete } from "../../../render/verdict.ts";
import type { ReviewRequest } from "../../../review/request.ts";

export type PullRequestChoice = Readonly<{
  /** As typed after `--pr`. Undefined for the pull request of the workflow run. */
  number: string | undefined;
  post: boolean;
  given: object;
}>;

const isPullRequestEvent = (env: Environment): boolean =>
  /^pull_request(_target)?$/.test(variable(env, "GITHUB_EVENT_NAME") ?? "") &&
  Boolean(variable(env, "GITHUB_EVENT_PATH"));

/** A bare `quorum` in such a job reviews the job's pull request, and posts. */
export const isPullRequestJob = (env: Environment): boolean =>
  isPullRequestEvent(env) && Boolean(variable(env, "GITHUB_TOKEN"));

/** Without its token, such a job would find nothing uncommitted in the checkout, and pass with the pull request unread. */
export function refuseEmptyJob({ change, config }: Pick<ReviewRequest, "change" | "config">): void {
  if (change.files.length > 0 || !isPullRequestEvent(config.env) || !failsIfIncomplete(config.settings)) return;
  throw new QuorumError(
    "This job is for a pull request, but it has no GITHUB_TOKEN, and its checkout has no change to review.",
    "Pass GITHUB_TOKEN under `env:` in this step, or name the change with `--base`.",
  );
}

export async function reviewPullRequest(choice: PullRequestChoice): Promise<void> {
  const { reviewInJob, reviewInTerminal } = await import("../run/pull-request.ts");
  const { number } = choice;
  return number === undefined ? reviewInJob(choice.given) : reviewInTerminal(number, choice.post, choice.given);
}
