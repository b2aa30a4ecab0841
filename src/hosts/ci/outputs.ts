import { sum, unique } from "../../base/collections.ts";
import { CHECKS, type Report, type ReviewerRecord, type Severity } from "../../finding/report.ts";

/** Name → description. For a push of several commits, counts are sums and URLs are the newest commit's. */
export const OUTPUTS = {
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

/** A pull request sets these too, and its counts are of its open findings. */
export const PULL_REQUEST_OUTPUTS = {
  status: "For a pull request: `reviewed`, `partial`, `checks-only`, `skipped` or `failed`.",
  "summary-url": "The summary comment of the pull request, if it has one.",
};

export type Outputs = Readonly<Record<keyof typeof OUTPUTS, string | number | boolean>>;

/** What the reports tell. `unseated` names the reviewers that had no credential. */
export function outputsOf(reports: readonly Report[], unseated: readonly string[] = []): Outputs {
  const count = (severity: Severity): number =>
    reports.flatMap(({ findings }) => findings).filter((finding) => finding.severity === severity).length;
  const named = (status: ReviewerRecord["status"]): string[] =>
    reports
      .flatMap(({ reviewers }) => reviewers)
      .flatMap((reviewer) => (reviewer.status === status && reviewer.name !== CHECKS ? [reviewer.name] : []));
  return {
    reviewed: reports.some(({ status }) => status === "reviewed" || status === "partial"),
    "skip-reason": unique(reports.flatMap(({ skipReason }) => skipReason ?? [])).join("; "),
    "diff-line-count": sum(reports.map(({ changedLines }) => changedLines)),
    "critical-count": count("critical"),
    "warning-count": count("warning"),
    "info-count": count("info"),
    "issue-url": "",
    "fix-pr-url": "",
    "provider-successes": unique(named("ok")).join(","),
    "provider-failures": unique(named("failed")).join(","),
    "provider-skips": unique([...unseated, ...named("skipped")]).join(","),
  };
}
