import { gitFields } from "./git.ts";
import type { Repository } from "./repository.ts";

/** The paths that differ between two trees. A renamed file is there under both names. */
export const changedPaths = (
  repo: Repository,
  before: string,
  after: string,
  only: readonly string[] = [],
): Promise<string[]> =>
  gitFields(repo, [
    "diff-tree",
    "-r",
    "-z",
    "--name-only",
    before,
    after,
    "--",
    ...only.map((path) => `:(literal)${path}`),
  ]);
