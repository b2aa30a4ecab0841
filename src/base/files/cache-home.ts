import { join } from "node:path";
import { type Environment, homeFolder, variable } from "../environment.ts";

/** The user's folder for caches, if there is one. Quorum's own are in its `quorum` folder. */
export function cacheHome(env: Environment): string | undefined {
  const home = homeFolder(env);
  return variable(env, "XDG_CACHE_HOME") ?? (home && join(home, ".cache"));
}
