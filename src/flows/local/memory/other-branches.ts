// Work does not stay under one name: `git switch -c` takes it along, and so do a stash, a rename and a cherry-pick.

import { uniqueBy } from "../../../base/collections.ts";
import { followFindings } from "../../../finding/identity/follow.ts";
import type { Change } from "../../../git/change/change.ts";
import { codeAfter } from "../../../git/change/code-after.ts";
import { tryGit } from "../../../git/git.ts";
import { findCommit } from "../../../git/repository.ts";
import { isOpen } from "../../tracking/tracked.ts";
import type { BranchFindings, Remembered } from "../store/branch-findings.ts";
import { hasSameCause } from "./scope.ts";

/** `left` holds the other branches without the findings whose work was never committed there. */
type TakenOver = Readonly<{ findings: Remembered[]; left: BranchFindings[] }>;

/** The findings of other branches whose faulty code this change holds, and that its `own` memory lacks. */
export async function takeOver(
  change: Change,
  own: readonly Remembered[],
  others: readonly BranchFindings[],
): Promise<TakenOver> {
  const [findings, left]: [Remembered[], BranchFindings[]] = [[], []];
  for (const branch of others.toReversed()) {
    const unknown = branch.findings.filter(({ id }) => !own.some((known) => known.id === id));
    const taken = await heldBy(change, branch.name, unknown);
    if (taken.length === 0) continue;
    findings.push(...taken);
    const tip = await findCommit(change.repo, branch.name);
    const moved = taken.filter(({ origin }) => origin.view !== "commits" && origin.before === tip);
    if (moved.length > 0) left.push({ ...branch, findings: branch.findings.filter((old) => !moved.includes(old)) });
  }
  return { findings: uniqueBy(findings, ({ id }) => id), left };
}

async function heldBy(change: Change, branch: string, all: readonly Remembered[]): Promise<Remembered[]> {
  const { repo, before, files } = change;
  const paths = new Set(files.flatMap((file) => [file.path, file.before?.path]));
  const findings = all.filter((old) => paths.has(old.file ?? "") || hasSameCause(old, change));
  if (findings.length === 0) return [];
  const [now, atBase, ownCommit] = await Promise.all([
    followFindings(codeAfter(change), findings),
    followFindings(codeAfter({ repo, after: before, files: [] }), findings),
    tryGit(repo, ["rev-list", "--ignore-missing", "--max-count=1", branch, "--not", "HEAD", "--"]),
  ]);
  // Code that the base has is not the work of each branch that edits its file, only of one that carries on the other.
  const isThisWork = (old: Remembered, index: number): boolean =>
    (!ownCommit && (old.origin.before === before || change.spec?.kind === "whole")) ||
    hasSameCause(old, change) ||
    atBase[index]?.code !== "unchanged";
  const standing = findings.filter(
    (old, index) => now[index]?.code === "unchanged" && now[index].isSure && isThisWork(old, index),
  );
  // Where some of a review's work came along, the rest did too, though it has been edited since.
  const cameAlong = (old: Remembered): boolean =>
    isOpen(old) && standing.some(({ origin }) => origin.before === old.origin.before);
  return findings.filter((old, index) => standing.includes(old) || (cameAlong(old) && isThisWork(old, index)));
}
