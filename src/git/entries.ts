import { type GitContext, git, gitFields } from "./git.ts";
import type { Repository } from "./repository.ts";

/** A file of a tree or of an index. */
export type Entry = Readonly<{ path: string; mode: string; blob: string }>;

/** The files that `git ls-tree` lists with these arguments: symbolic links too, but no submodules. */
export async function lsTree(repo: GitContext, ...args: string[]): Promise<(Entry & { size: number })[]> {
  return (await gitFields(repo, ["ls-tree", "-z", "--full-tree", ...args])).flatMap((line) => {
    const [, mode = "", blob = "", size = 0, path] = /^(\d+) blob (\w+) *(\w*)\t(.+)$/s.exec(line) ?? [];
    return path ? { path, mode, blob, size: Number(size) } : [];
  });
}

export const removalOf = (repo: Repository, path: string): Entry => ({
  mode: "0",
  blob: "0".repeat(repo.emptyTree.length),
  path,
});

export async function putEntries(repo: Repository, entries: readonly Entry[]): Promise<void> {
  const input = entries.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`).join("");
  if (input) await git(repo, ["update-index", "-z", "--index-info"], { input });
}
