import { lstat, mkdir, readFile, realpath, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { messageOf } from "../../../base/errors.ts";
import type { Repository } from "../../../git/repository.ts";
import { pathInRepository } from "../../../settings/repository-files.ts";

/** A refusal completes "Not applied: ". */
export type WorkFile = Readonly<{ path: string; bytes: Buffer } | { refusal: string }>;

/** A plain file of the work tree. Its name came from a model, so no link is followed and nothing outside is read. */
export async function readWorkFile(repo: Repository, file: string): Promise<WorkFile> {
  if (!pathInRepository(repo, file)) return { refusal: "the file is outside the repository" };
  try {
    const path = resolve(await realpath(repo.root), file);
    const stats = await lstat(path);
    if (!stats.isFile() || (await realpath(path)) !== path)
      return { refusal: "the path is a link, or leads through one" };
    return { path, bytes: await readFile(path) };
  } catch (error) {
    const isGone = (error as NodeJS.ErrnoException).code === "ENOENT";
    return { refusal: isGone ? "the file is no longer there" : `the file cannot be read (${messageOf(error)})` };
  }
}

/** Why no new file can go there, if it cannot. */
export async function whyNotCreated(repo: Repository, file: string): Promise<string | undefined> {
  if (!pathInRepository(repo, file)) return "the file is outside the repository";
  const root = await realpath(repo.root);
  const path = resolve(root, file);
  for (let at = path; at !== root; at = dirname(at)) {
    const stats = await lstat(at).catch(() => undefined);
    if (stats && (at === path || !stats.isDirectory())) return "a file or a link is in the way";
  }
  return undefined;
}

/** Undefined if it did, or else a refusal. */
export async function createWorkFile(repo: Repository, file: string, bytes: Buffer): Promise<string | undefined> {
  const path = resolve(repo.root, file);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, bytes, { flag: "wx" });
    return undefined;
  } catch (error) {
    return `${file} cannot be written (${messageOf(error)})`;
  }
}

/** Replaces the file at once, if it still holds `expected`. Undefined if it did, or else a refusal. */
export async function replaceWorkFile(
  repo: Repository,
  file: string,
  expected: Buffer,
  bytes: Buffer,
): Promise<string | undefined> {
  const { default: writeAtomically } = await import("write-file-atomic");
  const now = await readWorkFile(repo, file);
  if ("refusal" in now) return now.refusal;
  if (!now.bytes.equals(expected)) return "the file was edited meanwhile";
  return writeAtomically(now.path, bytes).then(
    () => undefined,
    (error) => `the file cannot be written (${messageOf(error)})`,
  );
}
