import type { Report, ReviewerRecord, Severity } from "../report/report.ts";

/** Name → description. A pull request also sets the push door's outputs, with the counts of its open findings. */
export const PULL_REQUEST_OUTPUTS = {
  status: "For a pull request: `reviewed`, `partial`, `checks-only`, `skipped` or `failed`.",
  "summary-url": "The summary comment of the pull request, if it has one.",
};

export function pullRequestOutputs(
  report: Report,
  summaryUrl: string | undefined,
  skipped: readonly string[],
): Record<string, string | number | boolean> {
  const count = (severity: Severity): number =>
    report.findings.filter((finding) => finding.severity === severity).length;
  const names = (status: ReviewerRecord["status"]): string =>
    report.reviewers.flatMap((reviewer) => (reviewer.status === status ? reviewer.name : [])).join(",");
  return {
    status: report.status,
    "summary-url": summaryUrl ?? "",
    reviewed: report.status === "reviewed" || report.status === "partial",
    "skip-reason": report.skipReason ?? "",
    "diff-line-count": report.changedLines,
    "critical-count": count("critical"),
    "warning-count": count("warning"),
    "info-count": count("info"),
    "provider-successes": names("ok"),
    "provider-failures": names("failed"),
    "provider-skips": skipped.join(","),
  };
}
