import type { Environment } from "../base/environment.ts";
import { GITEA } from "./gitea/host.ts";
import { GITHUB } from "./github/host.ts";
import { GITLAB } from "./gitlab/host.ts";
import type { Host } from "./host.ts";

/** Every code host. A row is small, and loads the rest of its folder only when a pull request is opened. */
export const HOSTS: readonly Host[] = [GITHUB, GITLAB, GITEA];

/** The host whose CI runs this process, if one does. There the checkout is the code under review. */
export const hostOfJob = (env: Environment): Host | undefined => HOSTS.find(({ isItsJob }) => isItsJob(env));

/** The host that the `host` setting names, or else the one whose CI runs this process. */
export const namedHost = (env: Environment, setting: string | undefined): Host | undefined =>
  HOSTS.find(({ id }) => id === setting?.toLowerCase()) ?? hostOfJob(env);
