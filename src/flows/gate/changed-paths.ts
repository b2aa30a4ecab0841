import { gitFields } from "../../git/git.ts";
import type { Repository } from "../../git/repository.ts";

/** The paths that differ between two trees. A renamed file is there under both names. */
export const changedPaths = (repo: Repository, before: string, after: string): Promise<string[]> =>
  gitFields(repo, ["diff-tree", "-r", "-z", "--name-only", before, after]);
