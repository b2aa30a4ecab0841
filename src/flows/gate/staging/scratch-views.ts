import { mkdtempSync } from "node:fs";
import { join, sep } from "node:path";
import { remember } from "../../../base/collections.ts";
import { withScratchFolder } from "../../../base/files/scratch-folder.ts";
import { readTextFile } from "../../../base/files/text-file.ts";
import { splitLines } from "../../../base/text/text.ts";
import { findCommit, type Repository } from "../../../git/repository.ts";
import { withIndexIn, withObjectsIn } from "../../../git/scratch-index.ts";
import type { Staging } from "../shell/shell-state.ts";

export type ScratchViews = Readonly<{
  /** The repository as it stands now, behind throwaway objects. */
  open: (real: Repository) => Promise<Staging>;
  /** A view with its own copy of this one's index. */
  fork: (repo: Repository) => Promise<Repository>;
}>;

/** A command shows only as it goes which repositories it touches, so all views last until `use` ends. */
export function withScratchViews<T>(use: (views: ScratchViews) => Promise<T>): Promise<T> {
  return withScratchFolder("views", (folder) => {
    const newFolder = (): string => mkdtempSync(folder + sep);
    const opened = new Map<string, Promise<Staging>>();
    return use({
      open: (real) => remember(opened, real.indexFile, () => stagingOf(withObjectsIn(newFolder(), real))),
      fork: (repo) => withIndexIn(newFolder(), repo, "copy"),
    });
  });
}

async function stagingOf(repo: Repository): Promise<Staging> {
  const merging = splitLines((await readTextFile(join(repo.gitDir, "MERGE_HEAD"))) ?? "");
  return { repo, head: await findCommit(repo, "HEAD"), merging, displaced: new Map() };
}
