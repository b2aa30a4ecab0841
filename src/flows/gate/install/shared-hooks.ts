import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { type GitContext, tryGit } from "../../../git/git.ts";
import type { Repository } from "../../../git/repository.ts";
import { withLinksResolved } from "../hook/links.ts";

export const isWithin = (folder: string, path: string): boolean =>
  (withLinksResolved(path) + sep).startsWith(withLinksResolved(folder) + sep);

/**
 * The folders that `core.hooksPath` names for other repositories too: in the user's, the system's or an included
 * file, even where this repository overrides it. A relative path is another folder in each repository.
 */
export async function sharedHookFolders(place: GitContext, repo: Repository | undefined): Promise<string[]> {
  const query = ["config", "-z", "--show-origin", "--type=path", "--get-all", "core.hooksPath"];
  const entries = [...((await tryGit(repo ?? place, query)) ?? "").matchAll(/([^\0]*)\0([^\0]*)\0/g)];
  const isOwnFile = (origin: string): boolean =>
    repo !== undefined && origin.startsWith("file:") && isWithin(repo.commonDir, resolve(repo.root, origin.slice(5)));
  return entries.flatMap(([, origin = "", folder = ""]) => (isAbsolute(folder) && !isOwnFile(origin) ? folder : []));
}

/** Why other repositories may run this hook too, and what to do about it. Undefined for a hook of this one alone. */
export function whyShared(
  hook: string,
  repo: Repository | undefined,
  sharedFolders: readonly string[],
): Readonly<{ cause: string; nextStep: string }> | undefined {
  const real = withLinksResolved(hook);
  // A linked worktree may use the hooks that are checked out in the main one.
  const own = repo ? [repo.root, basename(repo.commonDir) === ".git" ? dirname(repo.commonDir) : repo.commonDir] : [];
  const isNamed = sharedFolders.some((folder) => withLinksResolved(join(folder, basename(hook))) === real);
  if (!isNamed && own.some((folder) => isWithin(folder, real))) return undefined;

  const ownHooks = join(repo?.commonDir ?? ".git", "hooks");
  if (withLinksResolved(join(ownHooks, basename(hook))) === real && !isWithin(repo?.commonDir ?? ".git", real)) {
    return {
      cause: `${hook} leads through a link to ${real}, which other repositories may run too`,
      nextStep: "Replace the link with a copy of what it leads to",
    };
  }
  return {
    cause: `\`core.hooksPath\` leads to ${real}, which other repositories may run too`,
    nextStep: `Give this repository hooks of its own, in place of the shared ones, with \`git config core.hooksPath "${ownHooks}"\``,
  };
}
