import { variable } from "../../base/environment.ts";
import type { Host } from "../host.ts";
import { isGiteaJob, SCOPES, serverUrlOf, tokenOf } from "./variables.ts";

export const GITEA: Host = {
  id: "gitea",
  name: "Gitea",
  isItsJob: isGiteaJob,
  serverUrl: serverUrlOf,
  serverAdvice: "For Gitea or Forgejo, set GITEA_URL to the server's address, such as https://codeberg.org.",
  repository: (env) => (isGiteaJob(env) ? variable(env, "GITHUB_REPOSITORY") : undefined),
  token: tokenOf,
  tokenAdvice: `Set GITEA_TOKEN to one from Settings > Applications, with the scopes ${SCOPES}.`,
  vetsBots: true,
  listRecent: async (...request) => (await import("./pull-request.ts")).listRecent(...request),
  open: async (...request) => (await import("./pull-request.ts")).openPullRequest(...request),
};
