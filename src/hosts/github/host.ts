import { variable } from "../../base/environment.ts";
import { isGiteaJob } from "../gitea/variables.ts";
import type { Host } from "../host.ts";
import { serverUrlOf, tokenOf } from "./variables.ts";

export const GITHUB: Host = {
  id: "github",
  name: "GitHub",
  isItsJob: (env) => Boolean(variable(env, "GITHUB_ACTIONS")) && !isGiteaJob(env),
  serverUrl: serverUrlOf,
  serverAdvice: "For GitHub, set GITHUB_REPOSITORY to `owner/name`, or for Enterprise Server set GITHUB_API_URL.",
  repository: (env) => variable(env, "GITHUB_REPOSITORY"),
  token: tokenOf,
  tokenAdvice: "Set GITHUB_TOKEN, for example to what `gh auth token` prints.",
  vetsBots: true,
  listRecent: async (...request) => (await import("./pull-request.ts")).listRecent(...request),
  open: async (...request) => (await import("./pull-request.ts")).openPullRequest(...request),
};
