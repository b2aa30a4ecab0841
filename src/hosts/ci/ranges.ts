import { type Environment, variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { mergeRequestOfJob, serverUrlOf, TOKEN_KIND } from "../gitlab/variables.ts";
import type { RemoteAccess } from "../remote.ts";

/** A pull request as a CI job's variables describe it. That is enough to review it, though not to post. */
export type JobRange = Readonly<{
  /** The branch that it is to join, with or without `refs/heads/`. */
  target: string | undefined;
  /** A commit, perhaps shortened. Without one, the checkout's. */
  head?: string | undefined;
  mergeBase?: string | undefined;
  isFromFork: boolean;
  title?: string | undefined;
  body?: string | undefined;
  /** Without it, the checkout's own remote and credentials serve. */
  server?: Omit<RemoteAccess, "fetchAdvice">;
  /** How to get the history in this CI, if it cannot be fetched. */
  fetchAdvice: string;
  /** With a token this job would only comment, so by default no finding fails it without one either. */
  onlyAdvises?: boolean;
  notices?: readonly string[];
}>;

type Variables = (name: string) => string | undefined;

function gitLab(get: Variables, env: Environment): JobRange | undefined {
  const request = mergeRequestOfJob(env);
  if (!request) return undefined;
  const { repository, head, isOwnCheckout } = request;
  const named = get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME");
  const target = named ?? get("CI_DEFAULT_BRANCH");
  const toPost = `Set the CI/CD variable GITLAB_TOKEN, not protected, to ${TOKEN_KIND}.`;
  if (!named && target === get("CI_COMMIT_BRANCH"))
    throw new QuorumError("A branch's pipeline does not tell which branch its merge request is to join.", toPost);
  return {
    target,
    head,
    mergeBase: head && get("CI_MERGE_REQUEST_DIFF_BASE_SHA"),
    isFromFork: (get("CI_MERGE_REQUEST_SOURCE_PROJECT_PATH") ?? get("CI_PROJECT_PATH")) !== repository,
    title: get("CI_MERGE_REQUEST_TITLE"),
    body: get("CI_MERGE_REQUEST_DESCRIPTION"),
    server: {
      serverUrl: serverUrlOf(env),
      repository,
      remoteName: isOwnCheckout ? undefined : "",
      token: get("CI_JOB_TOKEN"),
      user: "gitlab-ci-token",
    },
    fetchAdvice: 'Set `GIT_DEPTH: "0"` under `variables:` in this job.',
    onlyAdvises: true,
    notices: [
      `Nothing is posted without a working token. ${toPost}`,
      ...(named ? [] : [`A branch's pipeline does not name the target branch, so this compares with ${target}.`]),
    ],
  };
}

function bitbucket(get: Variables): JobRange | undefined {
  if (!get("BITBUCKET_PR_ID")) return undefined;
  return {
    target: get("BITBUCKET_PR_DESTINATION_BRANCH"),
    head: get("BITBUCKET_COMMIT"),
    // A pull request from a fork starts no pipeline.
    isFromFork: false,
    fetchAdvice: "Set `depth: full` under `clone:` in bitbucket-pipelines.yml.",
  };
}

function azure(get: Variables): JobRange | undefined {
  if (!get("SYSTEM_PULLREQUEST_PULLREQUESTID")) return undefined;
  return {
    target: get("SYSTEM_PULLREQUEST_TARGETBRANCH"),
    head: get("SYSTEM_PULLREQUEST_SOURCECOMMITID"),
    isFromFork: get("SYSTEM_PULLREQUEST_ISFORK")?.toLowerCase() === "true",
    fetchAdvice: "Set `fetchDepth: 0` or `persistCredentials: true` on the step `checkout: self`.",
  };
}

/** It names no head. The checkout is the head, or its merge with the target, which holds the same change. */
function jenkins(get: Variables): JobRange | undefined {
  if (!get("CHANGE_ID") || !(get("CHANGE_TARGET") ?? get("JENKINS_URL"))) return undefined;
  return {
    target: get("CHANGE_TARGET"),
    isFromFork: Boolean(get("CHANGE_FORK")),
    title: get("CHANGE_TITLE"),
    fetchAdvice:
      'Run this step inside `withCredentials([gitUsernamePassword(…)])`, or turn "Shallow clone" off and fetch the target branch too.',
  };
}

/** The pull request that this process's CI job is for, if there is one. */
export const findJobRange = (env: Environment): JobRange | undefined =>
  [gitLab, bitbucket, azure, jenkins].map((read) => read((name) => variable(env, name), env)).find(Boolean);
