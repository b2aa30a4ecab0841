import { lstatSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../collections.ts";
import { git, gitFields } from "./git.ts";
import { refuseTooManyBytes, refuseTooManyFiles } from "./limits.ts";
import type { Repository } from "./repository.ts";
import { withScratchIndex } from "./scratch-index.ts";

export type LocalTree = Readonly<{ tree: string; unresolved: readonly string[] }>;

const updateIndex = (scratch: Repository, paths: readonly string[]): Promise<string> =>
  git(scratch, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
    input: paths.map((path) => `${path}\0`).join(""),
  });

/** A tree cannot hold a conflict, so an unresolved file counts as "our" side of it. */
async function settleConflicts(scratch: Repository): Promise<string[]> {
  const entries = await gitFields(scratch, ["ls-files", "-z", "--unmerged"]);
  const paths = unique(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)));
  if (paths.length === 0) return [];
  const removals = paths.map((path) => `0 ${"0".repeat(scratch.emptyTree.length)}\t${path}`);
  const ours = entries.filter((entry) => /^\d+ \w+ 2\t/.test(entry)).map((entry) => entry.replace(" 2\t", " 0\t"));
  const input = [...removals, ...ours].map((line) => `${line}\0`).join("");
  await git(scratch, ["update-index", "-z", "--index-info"], { input });
  return paths;
}

export function writeStagedTree(repo: Repository): Promise<LocalTree> {
  return withScratchIndex(repo, "copy", async (scratch) => {
    const unresolved = await settleConflicts(scratch);
    return { unresolved, tree: await git(scratch, ["write-tree"]) };
  });
}

/** The tree that `git add -A` would stage for these pathspecs, or for everything. */
export function writeWorkTree(repo: Repository, pathspecs: readonly string[]): Promise<LocalTree> {
  return withScratchIndex(repo, "copy", async (scratch) => {
    const [unresolved, untracked] = await Promise.all([
      settleConflicts(scratch),
      gitFields(repo, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...pathspecs]),
    ]);
    const modified = await gitFields(scratch, [
      "diff-files",
      "-z",
      "--name-only",
      "--ignore-submodules=dirty",
      "--",
      ...pathspecs,
    ]);
    // A trailing slash marks another repository that lies inside this one.
    const paths = [...modified, ...untracked.filter((path) => !path.endsWith("/"))];
    refuseTooManyFiles(paths);
    refuseTooManyBytes(paths.map((path) => ({ path, size: sizeOnDisk(join(repo.root, path)) })));
    await updateIndex(scratch, paths);
    return { unresolved, tree: await git(scratch, ["write-tree"]) };
  });
}

function sizeOnDisk(path: string): number {
  try {
    return lstatSync(path).size;
  } catch {
    return 0; // Deleted, or its folder has become a file.
  }
}
