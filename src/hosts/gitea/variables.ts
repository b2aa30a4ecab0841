import { type Environment, variable } from "../../base/environment.ts";
import { urlIn } from "../server-url.ts";

/** What a person's token needs in order to post. */
export const SCOPES = "`write:repository`, `write:issue` and `read:user`";

/** Gitea's and Forgejo's runners set GitHub's variables too, with their own server and token in them. */
export const isGiteaJob = (env: Environment): boolean =>
  Boolean(variable(env, "GITEA_ACTIONS") ?? variable(env, "FORGEJO_ACTIONS")) ||
  /\/api\/v1\/?$/.test(variable(env, "GITHUB_API_URL") ?? "");

const jobServerOf = (env: Environment): string | undefined =>
  isGiteaJob(env)
    ? (urlIn(env, "GITHUB_SERVER_URL") ?? urlIn(env, "GITHUB_API_URL")?.replace(/\/api\/v1$/, ""))
    : undefined;

export const serverUrlOf = (env: Environment): string | undefined =>
  urlIn(env, "GITEA_URL")?.replace(/\/api\/v1$/, "") ?? jobServerOf(env);

/** Outside Gitea's own jobs, GITHUB_TOKEN holds a token for GitHub. */
export const tokenOf = (env: Environment): string | undefined =>
  variable(env, "QUORUM_GITEA_TOKEN") ??
  variable(env, "GITEA_TOKEN") ??
  (isGiteaJob(env) ? (variable(env, "QUORUM_GITHUB_TOKEN") ?? variable(env, "GITHUB_TOKEN")) : undefined);
