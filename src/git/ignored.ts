import { realpathSync } from "node:fs";
import { join } from "node:path";
import { quietly } from "../base/errors.ts";
import type { ChangedFile } from "./change/changed-files.ts";
import { runGit } from "./git.ts";
import type { Repository } from "./repository.ts";

/** The files that a change takes out of git, but that stay on disk and are ignored, as after `git rm --cached`. */
export async function findNowIgnored(repo: Repository, files: readonly ChangedFile[]): Promise<Set<string>> {
  const root = realpathSync(repo.root);
  const left = files
    .flatMap(({ before, after }) => (before && before.path !== after?.path ? before.path : []))
    // Git refuses a path that leads through a link.
    .filter((path) => quietly(() => realpathSync(join(root, path))) === join(root, path));
  if (left.length === 0) return new Set();
  // The dot keeps a leading colon from being read as magic.
  const input = left.map((path) => `./${path}\0`).join("");
  const { code, stdout, stderr } = await runGit(repo, ["check-ignore", "--no-index", "-z", "--stdin"], { input });
  if (code > 1) throw new Error(`git check-ignore failed: ${stderr}`);
  return new Set(
    stdout
      .toString()
      .split("\0")
      .slice(0, -1)
      .map((path) => path.slice("./".length)),
  );
}
