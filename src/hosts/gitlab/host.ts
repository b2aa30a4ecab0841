import { variable } from "../../base/environment.ts";
import type { Host } from "../host.ts";
import { isGitLabJob, mergeRequestOfJob, namedServerOf, serverUrlOf, TOKEN_KIND, tokenOf } from "./variables.ts";

export const GITLAB: Host = {
  id: "gitlab",
  name: "GitLab",
  isItsJob: isGitLabJob,
  serverUrl: serverUrlOf,
  isServerAssumed: (env) => !namedServerOf(env),
  serverAdvice: "For your own GitLab, set GITLAB_URL to its address.",
  repository: (env) =>
    mergeRequestOfJob(env)?.repository ?? (isGitLabJob(env) ? variable(env, "CI_PROJECT_PATH") : undefined),
  token: tokenOf,
  tokenAdvice: `Set GITLAB_TOKEN to ${TOKEN_KIND}.`,
  vetsBots: false,
  listRecent: async (...request) => (await import("./merge-request.ts")).listRecent(...request),
  open: async (env, hosted, number) => (await import("./merge-request.ts")).openMergeRequest(env, hosted, number),
};
