import { gitFields } from "./git.ts";
import type { Repository } from "./repository.ts";

const named = (names: readonly string[]): string[] => names.map((name) => `:(top,glob,icase)**/${name}`);

/** The paths that differ between two trees, of files with one of these names in any folder and letter case; with no name, of all. */
export const changedPathsNamed = (
  repo: Repository,
  before: string,
  after: string,
  names: readonly string[],
): Promise<string[]> => gitFields(repo, ["diff-tree", "-r", "-z", "--name-only", before, after, "--", ...named(names)]);

/** The same for every file of a tree. It reads no content, so a partial clone fetches nothing. */
export const listPaths = (repo: Repository, tree: string, names: readonly string[] = []): Promise<string[]> =>
  changedPathsNamed(repo, repo.emptyTree, tree, names);

/**
 * The files of the index, and the untracked ones. An ignored file counts only if it has one of `names`.
 * `isSparse`: a sparse checkout leaves it off the disk.
 */
export async function listWorkPaths(
  repo: Repository,
  names: readonly string[] = [],
): Promise<{ path: string; isSparse: boolean }[]> {
  const flags = [
    "-z",
    "-t",
    "--cached",
    "--others",
    "--exclude-standard",
    ...names.map((name) => `--exclude=!${name}`),
  ];
  const entries = await gitFields(repo, ["ls-files", ...flags, "--", ...named(names)]);
  return entries.map((entry) => ({ path: entry.slice(2), isSparse: entry.startsWith("S") }));
}
