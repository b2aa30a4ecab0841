import { dirname, join, resolve } from "node:path";
import { type Environment, homeFolder, variable } from "../../../base/environment.ts";
import { QuorumError } from "../../../base/errors.ts";
import { git } from "../../../git/git.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { pathInRepository } from "../../../settings/repository-files.ts";
import { type GateName, HOSTS, type Host, type HostName } from "../hook/agents.ts";
import type { Part } from "./parts.ts";

export type Target = Readonly<{ name: GateName; part: Part; project: boolean; cwd: string; env: Environment }>;
export type AgentTarget = Target & Readonly<{ name: HostName }>;

/** The file that holds the part. `sharedBy` is set for one that may be committed, and so be used on other machines. */
export async function locate({
  name,
  part,
  project,
  cwd,
  env,
}: Target): Promise<{ path: string; sharedBy?: Repository | undefined }> {
  if (name !== "git") {
    const repo = project ? await openRepository(cwd, env) : undefined;
    const host: Host = HOSTS[name];
    const folder = repo ? join(repo.root, host.folder) : userFolder(host, env);
    if (part !== "mcp") return { path: join(folder, host.file), sharedBy: repo };
    if (name !== "claude") return { path: join(folder, host.serversFile), sharedBy: repo };
    // Claude Code keeps its servers beside its folder, unless that was moved.
    if (repo) return { path: join(repo.root, ".mcp.json"), sharedBy: repo };
    return { path: join(variable(env, "CLAUDE_CONFIG_DIR") ? folder : dirname(folder), host.serversFile) };
  }
  const repo = await openRepository(cwd, env);
  const hooks = resolve(await git(repo, ["rev-parse", "--path-format=absolute", "--git-path", "hooks"]));
  // Husky writes its own folder anew on each install, and runs the scripts beside it.
  const path = join(/[\\/]\.husky[\\/]_$/.test(hooks) ? dirname(hooks) : hooks, gitHookOf(part));
  return { path, sharedBy: pathInRepository(repo, path) ? repo : undefined };
}

export const gitHookOf = (part: Part): string => (part === "push" ? "pre-push" : "pre-commit");

export async function locateSkill(target: AgentTarget): Promise<string> {
  const { path, sharedBy } = await locate({ ...target, part: "commit" });
  // Codex reads skills from the folder that agents share.
  const shared = target.name === "codex" && (sharedBy?.root ?? homeFolder(target.env));
  return join(shared ? join(shared, ".agents") : dirname(path), "skills", "quorum", "SKILL.md");
}

function userFolder(host: Host, env: Environment): string {
  const home = variable(env, host.homeVariable ?? "") ?? homeFolder(env);
  const folder = variable(env, host.folderVariable ?? "") ?? (home && join(home, host.folder));
  if (folder) return resolve(folder);
  throw new QuorumError("There is no home folder to install into.", "Set HOME, or use --project.");
}
