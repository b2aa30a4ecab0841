import type { Repository } from "../../git/repository.ts";
import { addDismissals, type Dismissal, loadDismissals, removeDismissals } from "./store/dismissals.ts";
import { findByIds } from "./store/find-by-id.ts";
import { findInReview, loadLastReview, type SavedFinding } from "./store/last-review.ts";

/** `stillBlocks`: the findings came from the commit gate, which accepts a dismissal only with a reason. */
type Dismissed = Readonly<{ findings: readonly SavedFinding[]; stillBlocks: boolean }>;

/** Records findings of the last review as unwanted. */
export async function dismissFindings(repo: Repository, ids: readonly string[], why?: string): Promise<Dismissed> {
  const review = await loadLastReview(repo);
  const findings = findInReview(review, ids);
  const reason = why?.trim() || null;
  await addDismissals(repo, findings, { reason, door: review.door });
  return { findings, stillBlocks: review.door === "gate" && !reason };
}

export async function undoDismissals(repo: Repository, ids: readonly string[]): Promise<Dismissal[]> {
  const where = { among: "among the dismissed ones", nextStep: "See them with `quorum dismiss --list`." };
  const entries = findByIds(await loadDismissals(repo), ids, where);
  await removeDismissals(repo, entries);
  return entries;
}
