import { type Environment, variable } from "../../base/environment.ts";
import { urlIn } from "../server-url.ts";

/** The token that Quorum needs in order to post. */
export const TOKEN_KIND = "an access token with the scope `api` and the role Developer";

export const isGitLabJob = (env: Environment): boolean => Boolean(variable(env, "GITLAB_CI"));

/** GITLAB_HOST is how `glab` is told where GITLAB_TOKEN belongs. It may be a bare host name. */
export function namedServerOf(env: Environment): string | undefined {
  const GITLAB_HOST = variable(env, "GITLAB_HOST")?.replace(/^(?!\w+:\/\/)/, "https://");
  const ofJob = (): string | undefined =>
    isGitLabJob(env) ? (urlIn(env, "CI_API_V4_URL") ?? urlIn(env, "CI_SERVER_URL")) : undefined;
  return (urlIn(env, "GITLAB_URL") ?? ofJob() ?? urlIn({ GITLAB_HOST }, "GITLAB_HOST"))?.replace(/\/api\/v4$/, "");
}

export const serverUrlOf = (env: Environment): string => namedServerOf(env) ?? "https://gitlab.com";

export const tokenOf = (env: Environment): string | undefined =>
  variable(env, "QUORUM_GITLAB_TOKEN") ?? variable(env, "GITLAB_TOKEN");

export type JobMergeRequest = Readonly<{
  number: number;
  /** The project that it is to be merged into. */
  repository: string;
  /** The commit that the pipeline is for. Undefined if only the server knows. */
  head: string | undefined;
  /** The job's checkout is of that project, and not of a fork. */
  isOwnCheckout: boolean;
}>;

/** The merge request of a merge request pipeline or, in a branch's pipeline, the first that is open for the branch. */
export function mergeRequestOfJob(env: Environment): JobMergeRequest | undefined {
  const [, openIn, open] = /^([^!,]+)!(\d+)/.exec(variable(env, "CI_OPEN_MERGE_REQUESTS") ?? "") ?? [];
  const number = Number(variable(env, "CI_MERGE_REQUEST_IID") ?? open);
  if (!isGitLabJob(env) || !number) return undefined;
  const project = variable(env, "CI_PROJECT_PATH");
  const repository = variable(env, "CI_MERGE_REQUEST_PROJECT_PATH") ?? openIn ?? project ?? "";
  // A merged results pipeline and a merge train check out a merge commit, which is no part of the merge request.
  const isMerged = /^merge/.test(variable(env, "CI_MERGE_REQUEST_EVENT_TYPE") ?? "");
  const checkedOut = isMerged ? undefined : variable(env, "CI_COMMIT_SHA");
  const head = variable(env, "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA") ?? checkedOut;
  return { number, repository, head, isOwnCheckout: (project ?? repository) === repository };
}
