import { lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { quietly } from "../../../base/errors.ts";
import { decodeText } from "../../../base/text/text.ts";
import type { Change } from "../../../git/change/change.ts";
import { MAX_FILE_BYTES } from "../../../git/change/limits.ts";
import { changedPaths } from "../../../git/changed-paths.ts";
import { listPaths, listWorkPaths } from "../../../git/list-paths.ts";
import { readFiles } from "../../../git/read-tree.ts";
import type { Repository } from "../../../git/repository.ts";
import type { Configuration } from "../../../settings/load-settings.ts";

/** Stands in for the text of a file that git lists, but that was deleted from the work tree. */
export const DELETED = "\0";

/** The version of the repository whose rules hold. */
export type RuleTree = Readonly<{
  paths: ReadonlySet<string>;
  /** A link reads as the name of its target. A file that is too long, or cannot be read, is left out. */
  read: (paths: readonly string[]) => Promise<Map<string, string>>;
}>;

/**
 * Rules are read from the change's base, so that a change cannot write its own. The terminal reads them from the work
 * tree, so that a new rule can be tried.
 */
export async function ruleTreeOf(change: Change, { rulesTree, workTreeRules }: Configuration): Promise<RuleTree> {
  const { repo, before, after } = change;
  if (rulesTree || !workTreeRules) return committedTree(repo, rulesTree ?? before);
  if (workTreeRules === "all") return workTree(repo);
  const [disk, base, changed] = await Promise.all([
    workTree(repo),
    committedTree(repo, before),
    changedPaths(repo, before, change.lastCommit ?? after),
  ]);
  const edited = new Set(changed);
  const isOwn = (path: string): boolean => !edited.has(path);
  return {
    paths: new Set([...[...disk.paths].filter(isOwn), ...changed.filter((path) => base.paths.has(path))]),
    read: async (paths) =>
      new Map([...(await disk.read(paths.filter(isOwn))), ...(await base.read(paths.filter((path) => !isOwn(path))))]),
  };
}

const committedTree = async (repo: Repository, tree: string): Promise<RuleTree> => ({
  paths: new Set(await listPaths(repo, tree)),
  read: (paths) => readFiles(repo, tree, paths, MAX_FILE_BYTES),
});

export async function workTree(repo: Repository): Promise<RuleTree> {
  const entries = await listWorkPaths(repo);
  const root = realpathSync(repo.root);
  const sparse = new Set(entries.filter(({ isSparse }) => isSparse).map(({ path }) => path));
  return {
    paths: new Set(entries.map(({ path }) => path)),
    async read(wanted) {
      const texts = await readFiles(
        repo,
        "HEAD",
        wanted.filter((path) => sparse.has(path)),
        MAX_FILE_BYTES,
      );
      for (const path of wanted.filter((path) => !sparse.has(path))) {
        const text = quietly(() => readFromDisk(root, path));
        if (text !== undefined) texts.set(path, text);
      }
      return texts;
    },
  };
}

/** Follows no link, not one above the file either: it could lead out of the repository, or to an excluded file. */
function readFromDisk(root: string, name: string): string | undefined {
  const path = join(root, name);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  // The index still lists a file that was deleted.
  if (!stats) return DELETED;
  if (realpathSync(dirname(path)) !== dirname(path)) return undefined;
  if (stats.isSymbolicLink()) return readlinkSync(path).replaceAll("\\", "/");
  return stats.isFile() && stats.size <= MAX_FILE_BYTES ? decodeText(readFileSync(path)) : undefined;
}
