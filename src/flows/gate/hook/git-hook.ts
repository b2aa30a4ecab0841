import { messageOf } from "../../../base/errors.ts";
import { writeStagedTree } from "../../../git/change/local-trees.ts";
import { openRepository } from "../../../git/repository.ts";
import type { Attempt, Decision } from "../attempt.ts";
import { judgeCommit } from "../judge.ts";
import { hasPassed } from "../rounds.ts";
import { withScratchViews } from "../staging/scratch-views.ts";
import { judgeUnreviewed } from "./judge-command.ts";

/** Decides on the index of a `pre-commit` hook, which git has already filled for `-a` or for paths. */
export async function judgeStaged(attempt: Attempt): Promise<Decision> {
  const real = await openRepository(attempt.cwd, attempt.env);
  return withScratchViews(async (views): Promise<Decision> => {
    const { repo, head, merging } = await views.open(real);
    const { tree } = await writeStagedTree(repo);
    // An agent's commit meets this hook right after its own gate.
    if (await hasPassed(repo, head, tree, attempt.conversation)) return { notes: [] };
    return judgeCommit({ repo, tree, parents: head ? [head, ...merging] : [], message: "" }, attempt);
  }).catch((error) => judgeUnreviewed(messageOf(error), attempt, real));
}
