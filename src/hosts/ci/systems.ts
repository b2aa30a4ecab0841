import { type Environment, variable } from "../../base/environment.ts";
import { isGiteaJob } from "../gitea/variables.ts";
import { mergeRequestOfJob } from "../gitlab/variables.ts";
import type { CiJob } from "./job.ts";

export type CiSystem = Readonly<{
  isPullRequestJob: (env: Environment) => boolean;
  /** Holds the token with which the command posts. */
  tokenVariable: string;
  /** The job as the command sees it: the log goes to standard error, as standard output holds the result. */
  openJob: (env: Environment, cwd: string) => Promise<CiJob>;
}>;

const ACTIONS: CiSystem = {
  isPullRequestJob: (env) =>
    /^(pull_request(_target|_review_comment)?|issue_comment|merge_group)$/.test(
      variable(env, "GITHUB_EVENT_NAME") ?? "",
    ) && Boolean(variable(env, "GITHUB_EVENT_PATH")),
  tokenVariable: "GITHUB_TOKEN",
  openJob: async (env, cwd) => (await import("../github/actions/job.ts")).openCommandJob(env, cwd),
};

const CI_SYSTEMS: readonly CiSystem[] = [
  // Gitea's and Forgejo's Actions take the job's token under either name.
  {
    ...ACTIONS,
    isPullRequestJob: (env) => ACTIONS.isPullRequestJob(env) && isGiteaJob(env) && !variable(env, "GITHUB_TOKEN"),
    tokenVariable: "GITEA_TOKEN",
  },
  ACTIONS,
  {
    isPullRequestJob: (env) => mergeRequestOfJob(env) !== undefined,
    tokenVariable: "GITLAB_TOKEN",
    openJob: async (env, cwd) => (await import("../gitlab/job.ts")).openGitLabJob(env, cwd),
  },
];

/** The CI that runs this process for a pull request, if one does. */
export const findPullRequestCi = (env: Environment): CiSystem | undefined =>
  CI_SYSTEMS.find(({ isPullRequestJob }) => isPullRequestJob(env));
