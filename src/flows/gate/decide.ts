import { countOf } from "../../base/text/text.ts";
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
  { maxReviews, onError }: Settings,
  rounds: Rounds,
  dismissals: readonly Dismissal[],
  attempt: Attempt,
): Decision & { blockedOn: readonly Finding[] } {
  const stands = (finding: Finding): boolean => !dismissalOf(finding, dismissals);
  const findings = report?.findings.filter(stands) ?? [];
  const serious = findings.filter((finding) => isSerious(finding) && !late.includes(finding.id));
  const blocking = rounds.blocks >= maxReviews ? findings.filter(isProven) : serious;
  const coverage = failure || !report ? [notReviewedNote(failure ?? "")] : coverageNotes(report);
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
  if (selfExcluded.length > 0) return refuse(feedbackOnExclusion(selfExcluded, attempt));
  if (failure && onError === "deny" && !isRepair) return refuse(feedbackOnFailure(failure, attempt));
  const unchecked = failure ? (rounds.last?.report.findings.filter(stands).filter(isSerious) ?? []) : [];
  const notes = [
    ...listNote(`Let this commit through after ${countOf(rounds.blocks, "block")}. Still open:`, serious),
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
