import { groupBy } from "../../../base/collections.ts";
import { applyFixes, REFUSALS } from "../../../code/fix/apply-fix.ts";
import type { Repository } from "../../../git/repository.ts";
import { loadDismissals } from "../store/dismissals.ts";
import { findInReview, loadLastReview, type SavedFinding } from "../store/last-review.ts";
import { type Rewrite, recordFixes } from "./fix-history.ts";
import { readWorkFile, replaceWorkFile } from "./work-file.ts";

export type FixResult = Readonly<
  { finding: SavedFinding } & ({ state: "fixed" | "already-fixed" } | { state: "refused"; reason: string })
>;

type Plan = Readonly<{ results: FixResult[]; rewrite?: Rewrite }>;

/**
 * Applies the fixes of these findings of the last review or, without ids, of all that are not dismissed.
 * Each file is replaced at once or not at all, and keeps its mode. The index is not touched.
 */
export async function fixWorkTree(
  repo: Repository,
  ids: readonly string[],
  onNotice: (notice: string) => void,
): Promise<FixResult[]> {
  const review = await loadLastReview(repo);
  const dismissed = new Set((await loadDismissals(repo, onNotice)).map(({ id }) => id));
  const open = review.findings.filter(({ id, fix }) => fix !== null && !dismissed.has(id));
  const findings = ids.length > 0 ? findInReview(review, ids) : open;
  const plans: Plan[] = [];
  for (const [file, group] of groupBy(findings, (finding) => finding.file))
    plans.push(await planFile(repo, file, group));
  // First, so that no file changes without a way back.
  await recordFixes(
    repo,
    plans.flatMap(({ rewrite }) => rewrite ?? []),
  );
  const all: FixResult[] = [];
  for (const { results, rewrite } of plans) {
    const reason = rewrite && (await replaceWorkFile(repo, rewrite.file, rewrite.before, rewrite.after));
    all.push(
      ...results.map((result) => (reason && result.state === "fixed" ? refused(result.finding, reason) : result)),
    );
  }
  return all;
}

const refused = (finding: SavedFinding, reason: string): FixResult => ({ finding, state: "refused", reason });

async function planFile(repo: Repository, file: string | null, findings: readonly SavedFinding[]): Promise<Plan> {
  const refuseAll = (reason: string): Plan => ({ results: findings.map((finding) => refused(finding, reason)) });
  if (file === null) return refuseAll(REFUSALS["no-fix"]);
  const read = await readWorkFile(repo, file);
  if ("refusal" in read) return refuseAll(read.refusal);

  const { bytes, outcomes } = await applyFixes(file, read.bytes, findings);
  const results = findings.map((finding, index): FixResult => {
    const outcome = outcomes[index] ?? "no-fix";
    if (outcome === "applied") return { finding, state: "fixed" };
    return outcome === "already-applied" ? { finding, state: "already-fixed" } : refused(finding, REFUSALS[outcome]);
  });
  return outcomes.includes("applied") ? { results, rewrite: { file, before: read.bytes, after: bytes } } : { results };
}
