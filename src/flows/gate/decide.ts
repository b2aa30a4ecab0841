import type { Finding } from "../../finding/report.ts";
import type { Settings } from "../../settings/options/table.ts";
import type { Dismissal } from "../local/store/dismissals.ts";
import type { Attempt, Decision } from "./attempt.ts";
import {
  blockedNotes,
  checksAloneNote,
  coverageNotes,
  dismissalNote,
  feedbackOn,
  feedbackOnExclusion,
  feedbackOnFailure,
  letThroughNote,
  listNote,
  notReviewedNote,
  reasonNeededNote,
} from "./feedback.ts";
import type { CommitReview } from "./review-commit.ts";
import type { Rounds } from "./rounds.ts";
import { dismissalOf, isProven, isSerious } from "./verdict.ts";

/** Blocks or passes a commit, given its review and the rounds before it. */
export function decide(
  { report, failure, isRepair, late = [], selfExcluded = [] }: CommitReview,
  { blockOn, maxReviews, onError }: Settings,
  rounds: Rounds,
  dismissals: readonly Dismissal[],
  attempt: Attempt,
): Decision & { blockedOn: readonly Finding[] } {
  const stands = (finding: Finding): boolean => !dismissalOf(finding, dismissals);
  const findings = report?.findings.filter(stands) ?? [];
  const serious = findings.filter((finding) => isSerious(finding, blockOn) && !late.includes(finding.id));
  // A turn must end, whatever is open. Nothing is committed by that.
  const isStop = attempt.occasion === "stop";
  const blocks = attempt.sentBack ?? rounds.blocks;
  const blocking = blocks < maxReviews ? serious : findings.filter((finding) => isProven(finding) && !isStop);
  const coverage = failure || !report ? [notReviewedNote(failure ?? "", attempt)] : coverageNotes(report, attempt);
  const minor = listNote(
    "Not blocking:",
    findings.filter((finding) => !serious.includes(finding)),
  );
  if (blocking.length > 0) {
    const read = failure ? [checksAloneNote(failure)] : coverage;
    const notes = [...blockedNotes(blocking, attempt), ...read, ...minor];
    return { feedback: feedbackOn(blocking, attempt), notes, blockedOn: serious };
  }
  const refuse = (feedback: string): ReturnType<typeof decide> => ({
    feedback,
    notes: attempt.vendor ? coverage : [],
    blockedOn: [],
  });
  // A push may hold the rule and its files in commits of their own.
  if (selfExcluded.length > 0 && attempt.occasion === "commit")
    return refuse(feedbackOnExclusion(selfExcluded, attempt));
  if (failure && onError === "deny" && !isRepair && !isStop) return refuse(feedbackOnFailure(failure, attempt));
  const earlier = failure ? (rounds.last?.report.findings ?? []) : [];
  const unchecked = earlier.filter((finding) => stands(finding) && isSerious(finding, blockOn));
  const notes = [
    ...letThroughNote(serious, blocks, attempt),
    ...coverage,
    ...listNote("Found in the last round, and maybe still open:", unchecked),
    ...minor,
  ];
  return { notes, blockedOn: [] };
}

export const dismissalNotes = (findings: readonly Finding[], dismissals: readonly Dismissal[]): string[] =>
  findings.flatMap((finding) => {
    const dismissal = dismissalOf(finding, dismissals);
    if (dismissal) return dismissalNote(finding, dismissal);
    return dismissals.some(({ id }) => id === finding.id) ? reasonNeededNote(finding) : [];
  });
