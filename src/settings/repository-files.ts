import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { QuorumError } from "../base/errors.ts";
import { readTextFile } from "../base/files/text-file.ts";
import { readFiles } from "../git/read-tree.ts";
import type { Repository } from "../git/repository.ts";

/** The path from the repository's root, with forward slashes; undefined if it lies outside, or inside `.git`. */
export function pathInRepository(repo: Repository, path: string): string | undefined {
  const parts = relative(repo.root, resolve(repo.root, path)).split(sep);
  const isOutside = parts[0] === ".." || isAbsolute(parts.join(sep)) || parts.some((part) => /^\.git$/i.test(part));
  return isOutside ? undefined : parts.join("/");
}

/** A file of the tree, or without a tree, of the work tree. A link that leads out of the repository is refused. */
export async function readRepositoryFile(
  repo: Repository,
  tree: string | undefined,
  path: string,
): Promise<string | undefined> {
  if (tree) return (await readFiles(repo, tree, [path])).get(path);
  const onDisk = join(repo.root, path);
  if (existsSync(onDisk) && !pathInRepository(repo, realpathSync(onDisk))) {
    throw new QuorumError(
      `${path} is a link to a file outside the repository.`,
      "Copy the file in, or move its settings to your own with `quorum config set`.",
    );
  }
  return readTextFile(onDisk);
}
