import { dirname, join, resolve } from "node:path";
import { type Environment, homeFolder, variable } from "../../../base/environment.ts";
import { QuorumError } from "../../../base/errors.ts";
import { git } from "../../../git/git.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { pathInRepository } from "../../../settings/repository-files.ts";
import { type GateName, HOSTS, type Host } from "../hook/agents.ts";

export type Target = Readonly<{ name: GateName; project: boolean; cwd: string; env: Environment }>;

/** The file that holds the hook. `sharedBy` is set for one that may be committed, and so be used on other machines. */
export async function locate({
  name,
  project,
  cwd,
  env,
}: Target): Promise<{ path: string; sharedBy?: Repository | undefined }> {
  if (name !== "git" && !project) return { path: join(userFolder(HOSTS[name], env), HOSTS[name].file) };
  const repo = await openRepository(cwd, env);
  if (name !== "git") return { path: join(repo.root, HOSTS[name].folder, HOSTS[name].file), sharedBy: repo };
  const hooks = resolve(await git(repo, ["rev-parse", "--path-format=absolute", "--git-path", "hooks"]));
  // Husky writes its own folder anew on each install, and runs the scripts beside it.
  const path = join(/[\\/]\.husky[\\/]_$/.test(hooks) ? dirname(hooks) : hooks, "pre-commit");
  return { path, sharedBy: pathInRepository(repo, path) ? repo : undefined };
}

function userFolder(host: Host, env: Environment): string {
  const home = variable(env, host.homeVariable ?? "") ?? homeFolder(env);
  const folder = variable(env, host.folderVariable ?? "") ?? (home && join(home, host.folder));
  if (folder) return resolve(folder);
  throw new QuorumError("There is no home folder to install into.", "Set HOME, or use --project.");
}
