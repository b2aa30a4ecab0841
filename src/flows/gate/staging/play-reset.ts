import { findCommit } from "../../../git/repository.ts";
import { isKnown, withWritten } from "../shell/shell-state.ts";
import { has, valuesOf } from "./git-arguments.ts";
import { type Play, type Played, runsWell, type Step } from "./stage.ts";

/** What a revision would name by now. */
export async function findRevision({ staging }: Step, revision: string): Promise<string | undefined> {
  if (/^(HEAD|@)$/.test(revision)) return staging.head;
  if (!isKnown(revision)) return undefined;
  return findCommit(staging.repo, revision.replace(/^(HEAD|@)(?=[~^])/, staging.head ?? "HEAD"));
}

/** Only with paths does `git reset` leave HEAD, the reflog and a merge in progress alone. */
async function resetPaths(step: Step, source: string | undefined, pathspecs: readonly string[]): Promise<Played> {
  const { repo, displaced } = step.staging;
  const ok = await runsWell(step, ["reset", "--quiet", source ?? repo.emptyTree, "--", ...pathspecs]);
  // A moved file that the index forgets is beyond what we keep track of.
  return { ok, state: withWritten(step.state, displaced.size > 0 ? [repo.root] : []) };
}

export const RESET: Play = {
  options: "q,quiet soft mixed refresh",
  readsFiles: () => false,
  async play(step) {
    const { args, staging, state } = step;
    const [first] = args.operands;
    const named = first === undefined || args.dashesAt === 0 ? undefined : await findRevision(step, first);
    const hasRevision = named !== undefined || first === "HEAD" || args.dashesAt === 1;
    const pathspecs = args.operands.slice(hasRevision ? 1 : 0);
    const head = named ?? staging.head;
    // It may be a revision that only the command itself brings about, or one that does not exist.
    if (!named && first !== "HEAD" && (hasRevision || /[~^]|@\{/.test(first ?? ""))) return undefined;
    if (pathspecs.length > 0) return has(args, "soft") ? { ok: false } : resetPaths(step, head, pathspecs);

    if (head !== staging.head && state.commits.length > 0) return undefined;
    const played = has(args, "soft") ? { ok: true } : await resetPaths(step, head, [":/"]);
    return { ...played, staging: { head, merging: [] } };
  },
};

export const RESTORE: Play = {
  options: "S,staged W,worktree s,source= q,quiet",
  readsFiles: () => false,
  async play(step) {
    const { args, staging } = step;
    if (!has(args, "staged") || has(args, "worktree")) return undefined;
    const source = await findRevision(step, valuesOf(args, "source").at(-1) ?? "HEAD");
    if (!source) return undefined;
    const ok = await runsWell(step, ["restore", "--staged", `--source=${source}`, "--", ...args.operands]);
    return { ok, state: withWritten(step.state, staging.displaced.size > 0 ? [staging.repo.root] : []) };
  },
};
