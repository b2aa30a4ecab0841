import { writeStagedTree } from "../../git/change/local-trees.ts";
import { git, runGit, tryGit } from "../../git/git.ts";
import { WRITE_TREE } from "../../git/partial-clone.ts";
import type { Repository } from "../../git/repository.ts";
import { withScratchIndex } from "../../git/scratch-index.ts";

/**
 * What a commit with these parents is compared with. For a merge that is git's own result, with our side of each
 * file in conflict, so that the resolution is reviewed and the merged branch is not.
 */
export async function baseTreeOf(repo: Repository, parents: readonly string[]): Promise<string> {
  const [ours = repo.emptyTree, theirs] = parents;
  if (!theirs) return ours;
  return withScratchIndex(repo, "empty", async (scratch) => {
    const flags = ["--write-tree", "-z", "--name-only", "--no-messages", "--allow-unrelated-histories"];
    const { code, stdout } = await runGit(scratch, ["merge-tree", ...flags, ours, theirs]);
    const [merged, ...conflicts] = stdout.toString().split("\0").filter(Boolean);
    if (code > 1 || !merged) return mergeByFile(scratch, ours, theirs);
    if (conflicts.length === 0) return merged;
    await git(scratch, ["read-tree", merged]);
    await git(scratch, ["reset", "--quiet", ours, "--pathspec-from-file=-", "--pathspec-file-nul"], {
      input: conflicts.map((path) => `:(literal)${path}\0`).join(""),
    });
    return git(scratch, WRITE_TREE);
  });
}

/** Before git 2.38 there is no merge without a work tree, so every file that both sides changed counts as a conflict. */
async function mergeByFile(scratch: Repository, ours: string, theirs: string): Promise<string> {
  const base = (await tryGit(scratch, ["merge-base", ours, theirs])) ?? scratch.emptyTree;
  await git(scratch, ["read-tree", "-i", "-m", "--aggressive", base, ours, theirs]);
  return (await writeStagedTree(scratch)).tree;
}
