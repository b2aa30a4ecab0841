import { existsSync } from "node:fs";
import { copyFile, stat, utimes } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { withScratchFolder } from "../base/files/scratch-folder.ts";
import type { Repository } from "./repository.ts";

/** Adds git settings for every command, behind those that the environment already carries. */
export function withGitSettings(repo: Repository, settings: Readonly<Record<string, string>>): Repository {
  const env = { ...repo.env };
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of Object.entries(settings)) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...repo, env: { ...env, GIT_CONFIG_COUNT: String(count) } };
}

/** A view of the repository whose index lies in this empty folder: a copy of the real one, or empty. */
export async function withIndexIn(folder: string, repo: Repository, start: "copy" | "empty"): Promise<Repository> {
  const indexFile = join(folder, "index");
  if (start === "copy" && existsSync(repo.indexFile)) {
    // Git compares file times with the index's own to catch edits made in the same instant.
    const { atime, mtime } = await stat(repo.indexFile);
    await copyFile(repo.indexFile, indexFile);
    await utimes(indexFile, atime, mtime);
  }
  const quiet = withGitSettings(repo, {
    // Writing an index would otherwise run `post-index-change` and leave a shared index behind.
    "core.hooksPath": join(folder, "no-hooks"),
    "core.splitIndex": "false",
    "core.fsmonitor": "false",
    "core.safecrlf": "false",
  });
  return { ...quiet, indexFile, env: { ...quiet.env, GIT_INDEX_FILE: indexFile } };
}

/** A view whose new objects go to this folder, so that uncommitted work never lands in the user's `.git`. */
export function withObjectsIn(objectsDir: string, repo: Repository): Repository {
  // Git reads an entry in double quotes as a C string, which lets a path hold the delimiter.
  const alternates = [JSON.stringify(repo.objectsDir), repo.env.GIT_ALTERNATE_OBJECT_DIRECTORIES];
  const env = {
    ...repo.env,
    GIT_OBJECT_DIRECTORY: objectsDir,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates.filter(Boolean).join(delimiter),
  };
  // Compressing a throwaway object takes many times longer than hashing it.
  return withGitSettings({ ...repo, objectsDir, env }, { "core.looseCompression": "0" });
}

type UseView<T> = (scratch: Repository) => Promise<T>;

export const withScratchIndex = <T>(repo: Repository, start: "copy" | "empty", use: UseView<T>): Promise<T> =>
  withScratchFolder("index", async (folder) => use(await withIndexIn(folder, repo, start)));

export const withScratchObjects = <T>(repo: Repository, use: UseView<T>): Promise<T> =>
  withScratchFolder("objects", (folder) => use(withObjectsIn(folder, repo)));
