import { unique } from "../base/collections.ts";
import { defaultBranchTips, type Tips } from "../git/default-branch.ts";
import { tryGit } from "../git/git.ts";
import { changedPathsNamed } from "../git/list-paths.ts";
import type { Repository } from "../git/repository.ts";
import type { Exclusion } from "./exclusions.ts";
import { REPOSITORY_FILES } from "./settings-file.ts";

/** A tip of the default branch that HEAD lacks, where the two parted, and the settings files that it has edited since. */
export type Fork = Readonly<{ tip: string; start: string; edited: readonly string[] }>;

export async function findForks(repo: Repository, tips?: Tips): Promise<Fork[]> {
  const { bases, local } = tips ?? (await defaultBranchTips(repo));
  const forks = unique([...bases, ...local]).map(async (tip): Promise<Fork[]> => {
    // A shallow clone may lack the commit where they parted, and then any rule may be new.
    const start = (await tryGit(repo, ["merge-base", "HEAD", tip])) ?? repo.emptyTree;
    return start === tip ? [] : [{ tip, start, edited: await changedPathsNamed(repo, start, tip, REPOSITORY_FILES) }];
  });
  return (await Promise.all(forks)).flat();
}

const isException = (pattern: string): boolean => pattern.startsWith("!");

/** What a file excludes now and did not before. The rest is left out, or a rule that a branch has lifted would come back. */
export function gainedExclusions(before: readonly Exclusion[], now: readonly Exclusion[]): Exclusion[] {
  return now.flatMap((list) => {
    const had = before.find(({ key }) => key === list.key)?.patterns ?? [];
    // With an exception gone or moved, an old pattern reaches more files.
    const mayReachMore = had.some(isException) && had.join("\n") !== list.patterns.join("\n");
    const patterns = list.patterns.filter((pattern) => mayReachMore || isException(pattern) || !had.includes(pattern));
    return patterns.every(isException) ? [] : { ...list, patterns, isGained: true };
  });
}
