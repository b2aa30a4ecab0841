import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { QuorumError } from "../base/errors.ts";
import { readTextFile } from "../base/files/text-file.ts";
import { tryGit } from "../git/git.ts";
import { readFiles, SYMLINK_MODE } from "../git/read-tree.ts";
import type { Repository } from "../git/repository.ts";

const MOST_HOPS = 4;

/** The path from the repository's root, with forward slashes; undefined if it lies outside, or inside `.git`. */
export function pathInRepository(repo: Repository, path: string): string | undefined {
  const parts = relative(repo.root, resolve(repo.root, path)).split(sep);
  const isOutside = parts[0] === ".." || isAbsolute(parts.join(sep)) || parts.some((part) => /^\.git$/i.test(part));
  return isOutside ? undefined : parts.join("/");
}

/** The file that holds the text of `path` in a tree, where a link reads as the name of its target. */
export async function followLinks(
  repo: Repository,
  tree: string,
  path: string,
  hops = MOST_HOPS,
): Promise<Readonly<{ path: string; text: string | undefined }>> {
  const text = (await readFiles(repo, tree, [path])).get(path);
  const mayBeLink = text && hops > 0 && !text.includes("\n");
  const entry = mayBeLink ? await tryGit(repo, ["ls-tree", "--full-tree", tree, "--", `:(literal)${path}`]) : undefined;
  const target = entry?.startsWith(SYMLINK_MODE) && pathInRepository(repo, posix.join(posix.dirname(path), text ?? ""));
  const followed = target ? await followLinks(repo, tree, target, hops - 1) : undefined;
  return followed?.text === undefined ? { path, text } : followed;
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
