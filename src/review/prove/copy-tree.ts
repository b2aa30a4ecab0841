import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sum, unique } from "../../base/collections.ts";
import { QuorumError, quietly } from "../../base/errors.ts";
import { holdsCredentials } from "../../base/files/file-kinds.ts";
import type { Entry } from "../../git/entries.ts";
import { absentFiles, fetchFiles } from "../../git/partial-clone.ts";
import { listTree, readBlobs, SYMLINK_MODE } from "../../git/read-tree.ts";
import type { Repository } from "../../git/repository.ts";

const MOST_BYTES = 1e9;
const FILES_AT_ONCE = 2000;

/** Git stores such names if it is told to, though it never checks them out. */
const isUnsafe = (path: string): boolean => /(^|\/)(\.\.?|\.git|)(\/|$)/i.test(path);

/** The files of a tree that a test may see. What it reads it can print, and a model gets what it prints. */
export async function listCopied(
  repo: Repository,
  tree: string,
  isExcluded: (path: string) => boolean,
): Promise<Entry[]> {
  const isCopied = ({ path }: { path: string }): boolean =>
    !(isUnsafe(path) || isExcluded(path) || holdsCredentials(path));
  const absent = (await absentFiles(repo, tree)).filter(isCopied);
  await fetchFiles(
    repo,
    tree,
    absent.map(({ path }) => path),
  );
  const entries = (await listTree(repo, tree)).filter(isCopied);
  if (sum(entries.map(({ size }) => size)) > MOST_BYTES)
    throw new QuorumError("The tree is too large to copy: over 1 GB.", "Exclude its data files.");
  return entries;
}

/** Writes the files as git stores them, so that no filter runs, with `overlay` added or in their place. */
export async function copyTree(
  repo: Repository,
  entries: readonly Entry[],
  overlay: ReadonlyMap<string, Buffer>,
  copy: string,
): Promise<void> {
  // With every folder there before the first link, nothing is written through a link.
  const paths = [...entries.map(({ path }) => path), ...overlay.keys()];
  for (const folder of unique(paths.map((path) => dirname(path)))) mkdirSync(join(copy, folder), { recursive: true });
  const modes = new Map(entries.map(({ path, mode }) => [path, mode]));
  const write = (path: string, bytes: Buffer): void =>
    writeFileSync(join(copy, path), bytes, { flag: "wx", mode: modes.get(path) === "100755" ? 0o755 : 0o644 });
  for (const [path, bytes] of overlay) write(path, bytes);
  const others = entries.filter(({ path }) => !overlay.has(path));
  for (let start = 0; start < others.length; start += FILES_AT_ONCE) {
    const some = others.slice(start, start + FILES_AT_ONCE);
    const blobs = await readBlobs(
      repo,
      some.map(({ blob }) => blob),
    );
    for (const [at, { path, mode }] of some.entries()) {
      const bytes = blobs[at] ?? Buffer.alloc(0);
      if (mode === SYMLINK_MODE) quietly(() => symlinkSync(bytes, join(copy, path)));
      else write(path, bytes);
    }
  }
}
