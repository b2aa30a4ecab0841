import { join } from "node:path";
import { readTextFile } from "../../../base/files/text-file.ts";
import { splitLines } from "../../../base/text/text.ts";
import { findCommit, type Repository } from "../../../git/repository.ts";
import { withScratchIndex, withScratchObjects } from "../../../git/scratch-index.ts";
import type { Staging } from "../shell/shell-state.ts";

export type ScratchViews = Readonly<{
  /** The repository as it stands now, behind throwaway objects. */
  open: (real: Repository) => Promise<Staging>;
  /** A view with its own copy of this one's index. */
  fork: (repo: Repository) => Promise<Repository>;
}>;

/** A command shows only as it goes which repositories it touches, so all views last until `use` ends. */
export async function withScratchViews<T>(use: (views: ScratchViews) => Promise<T>): Promise<T> {
  const returns: (() => void)[] = [];
  const loans: Promise<void>[] = [];
  const hold = (lend: (borrow: (view: Repository) => Promise<void>) => Promise<void>): Promise<Repository> =>
    new Promise((resolve, reject) => {
      const borrow = (view: Repository): Promise<void> => {
        resolve(view);
        return new Promise((giveBack) => returns.push(giveBack));
      };
      loans.push(lend(borrow).catch(reject));
    });

  const opened = new Map<string, Promise<Staging>>();
  const stagingOf = async (real: Repository): Promise<Staging> => {
    const [repo, head, mergeHead = ""] = await Promise.all([
      hold((borrow) => withScratchObjects(real, borrow)),
      findCommit(real, "HEAD"),
      readTextFile(join(real.gitDir, "MERGE_HEAD")),
    ]);
    return { repo, head, merging: splitLines(mergeHead), displaced: new Map() };
  };
  try {
    return await use({
      open(real) {
        const staging = opened.get(real.indexFile) ?? stagingOf(real);
        opened.set(real.indexFile, staging);
        return staging;
      },
      fork: (repo) => hold((borrow) => withScratchIndex(repo, "copy", borrow)),
    });
  } finally {
    for (const giveBack of returns) giveBack();
    await Promise.all(loans);
  }
}
