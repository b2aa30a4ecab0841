import { sum, unique } from "../../collections.ts";
import { CHECKS, type ReviewerRecord, type Severity } from "../../report/report.ts";
import type { Outcome } from "./push-run.ts";

/** Name → description. For a push of several commits, counts are sums and URLs are the newest commit's. */
export const PUSH_OUTPUTS = {
  reviewed: "`true` if a review was had, `false` if it was skipped or failed.",
  "skip-reason": "Why nothing was reviewed, if it was skipped.",
  "diff-line-count": "Added and deleted lines, in the files that were not excluded.",
  "critical-count": "Critical findings, after merging.",
  "warning-count": "Warnings, after merging.",
  "info-count": "Findings of severity `info`, after merging.",
  "issue-url": "The issue of the pushed commit, if it has one.",
  "fix-pr-url": "The draft fix of the pushed commit, if it has one.",
  "provider-successes": "Reviewers that gave a valid review, comma-separated.",
  "provider-failures": "Reviewers that failed, comma-separated.",
  "provider-skips": "Reviewers that were not seated for want of a credential, comma-separated.",
};

const isFailure = (outcome: Outcome): boolean =>
  outcome.kind === "broken" ||
  (outcome.kind === "reviewed" && (outcome.report.status === "failed" || outcome.lacksReviewer));

/** `whyNone` is the reason for a push without commits. */
export function outputsOf(
  outcomes: readonly Outcome[],
  whyNone = "",
): Record<keyof typeof PUSH_OUTPUTS, string | number | boolean> {
  const reviewed = outcomes.filter((outcome) => outcome.kind === "reviewed");
  const skipped = outcomes.filter((outcome) => outcome.kind === "skipped");
  const reports = reviewed.map(({ report }) => report);
  const count = (severity: Severity): number =>
    reports.flatMap(({ findings }) => findings).filter((finding) => finding.severity === severity).length;
  const named = (status: ReviewerRecord["status"]): string[] =>
    reports
      .flatMap(({ reviewers }) => reviewers)
      .flatMap((reviewer) => (reviewer.status === status && reviewer.name !== CHECKS ? [reviewer.name] : []));
  const reasons = unique(skipped.map(({ reason }) => reason)).join("; ");
  return {
    reviewed: reports.some(({ status }) => status === "reviewed" || status === "partial") && !outcomes.some(isFailure),
    "skip-reason": skipped.length === outcomes.length ? reasons || whyNone : "",
    "diff-line-count": sum([...reports, ...skipped].map(({ changedLines }) => changedLines)),
    "critical-count": count("critical"),
    "warning-count": count("warning"),
    "info-count": count("info"),
    "issue-url": reviewed.findLast(({ issue }) => issue)?.issue?.html_url ?? "",
    "fix-pr-url": reviewed.findLast(({ fix }) => fix?.url)?.fix?.url ?? "",
    "provider-successes": unique(named("ok")).join(","),
    "provider-failures": unique(named("failed")).join(","),
    "provider-skips": unique([...reviewed.flatMap(({ unseated }) => unseated), ...named("skipped")]).join(","),
  };
}
