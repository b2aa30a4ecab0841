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

/** Lends a view of the repository whose index is a throwaway: a copy of the real one, or empty. */
export function withScratchIndex<T>(
  repo: Repository,
  start: "copy" | "empty",
  use: (scratch: Repository) => Promise<T>,
): Promise<T> {
  return withScratchFolder("index", async (folder) => {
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
    return use({ ...quiet, indexFile, env: { ...quiet.env, GIT_INDEX_FILE: indexFile } });
  });
}

/** Lends a view whose new objects are thrown away, so that uncommitted work never lands in the user's `.git`. */
export function withScratchObjects<T>(repo: Repository, use: (scratch: Repository) => Promise<T>): Promise<T> {
  return withScratchFolder("objects", (objectsDir) => {
    // Git reads an entry in double quotes as a C string, which lets a path hold the delimiter.
    const alternates = [JSON.stringify(repo.objectsDir), repo.env.GIT_ALTERNATE_OBJECT_DIRECTORIES];
    const env = {
      ...repo.env,
      GIT_OBJECT_DIRECTORY: objectsDir,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates.filter(Boolean).join(delimiter),
    };
    // Compressing a throwaway object takes many times longer than hashing it.
    return use(withGitSettings({ ...repo, objectsDir, env }, { "core.looseCompression": "0" }));
  });
}
