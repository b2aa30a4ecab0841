import { type Environment, variable } from "../../base/environment.ts";
import { isGiteaJob } from "../gitea/variables.ts";
import { urlIn } from "../server-url.ts";

export const serverUrlOf = (env: Environment): string =>
  urlIn(env, "GITHUB_SERVER_URL") ??
  /^(.+)\/api\/v3$/.exec(urlIn(env, "GITHUB_API_URL") ?? "")?.[1] ??
  "https://github.com";

/** In a job of Gitea's, these variables hold Gitea's token. */
export const tokenOf = (env: Environment): string | undefined =>
  isGiteaJob(env)
    ? undefined
    : (variable(env, "QUORUM_GITHUB_TOKEN") ?? variable(env, "GITHUB_TOKEN") ?? variable(env, "GH_TOKEN"));
