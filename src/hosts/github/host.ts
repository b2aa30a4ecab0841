import { type Environment, variable } from "../../base/environment.ts";
import type { Host } from "../host.ts";
import { urlIn } from "../server-url.ts";

export const serverUrlOf = (env: Environment): string =>
  urlIn(env, "GITHUB_SERVER_URL") ??
  /^(.+)\/api\/v3$/.exec(urlIn(env, "GITHUB_API_URL") ?? "")?.[1] ??
  "https://github.com";

export const tokenOf = (env: Environment): string | undefined =>
  variable(env, "QUORUM_GITHUB_TOKEN") ?? variable(env, "GITHUB_TOKEN") ?? variable(env, "GH_TOKEN");

export const GITHUB: Host = {
  id: "github",
  name: "GitHub",
  isItsJob: (env) => Boolean(variable(env, "GITHUB_ACTIONS")),
  serverUrl: serverUrlOf,
  serverAdvice: "For GitHub, set GITHUB_REPOSITORY to `owner/name`, or for Enterprise Server set GITHUB_API_URL.",
  repository: (env) => variable(env, "GITHUB_REPOSITORY"),
  token: tokenOf,
  tokenAdvice: "Set GITHUB_TOKEN, for example to what `gh auth token` prints.",
  open: async (...request) => (await import("./pull-request.ts")).openPullRequest(...request),
};
