import { sum } from "../collections.ts";
import type { Settings } from "../settings/options.ts";
import { countOf, listOf } from "../text.ts";
import { formatCost } from "./figures.ts";
import type { Forecast } from "./forecast.ts";
import { type Finding, isAtLeast, type Report, SEVERITIES } from "./report.ts";

/** "3 findings (1 critical, 2 warnings)". */
function countFindings(findings: readonly Finding[]): string {
  const parts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count === 0 ? [] : countOf(count, severity, severity === "warning" ? "warnings" : severity);
  });
  return `${countOf(findings.length, "finding")} (${parts.join(", ")})`;
}

/** The outcome in a sentence or two. Only a whole, valid review can read "No findings". May hold foreign text. */
export function headline(report: Report): string {
  const found = report.findings.length > 0 ? countFindings(report.findings) : undefined;
  const fromChecks = found ? ` The built-in checks made ${found}.` : "";
  switch (report.status) {
    case "reviewed":
      return `${found ?? "No findings"}${!found && report.dropped.length > 0 ? ` (${report.dropped.length} dropped)` : ""}.`;
    case "partial": {
      const missed = report.coverage.notReviewed.filter((entry) => !entry.byDesign).length;
      const gap = missed > 0 ? countOf(missed, "file") : "part of the change";
      return `Partial review: ${gap} not reviewed. ${found ?? "Nothing was reported"} in the rest.`;
    }
    case "checks-only":
      return `No model read this change.${fromChecks || " Only the built-in checks ran, and they passed."}`;
    case "skipped":
      return `Skipped: ${(report.skipReason ?? "nothing to review").replace(/\.$/, "")}.${fromChecks}`;
    case "failed": {
      const failed = report.reviewers.filter(({ status }) => status === "failed").map(({ name }) => name);
      return `The review failed: no valid answer${failed.length > 0 ? ` from ${listOf(failed, "or")}` : ""}.${fromChecks}`;
    }
  }
}

/** A review that did not happen outranks its findings: mending those would not make it a review. */
export function exitCodeOf(report: Report, settings: Pick<Settings, "failOn" | "strict">): 0 | 1 | 3 {
  const isWhole = report.status === "reviewed" || report.status === "skipped";
  if (report.status === "failed" || (settings.strict && !isWhole)) return 3;
  return report.findings.some((finding) => isAtLeast(finding.severity, settings.failOn)) ? 1 : 0;
}

/** One sentence for each reviewer that did not do all its work. Holds foreign text. */
export const reviewerWarnings = (report: Report): string[] =>
  report.reviewers.flatMap(({ name, status, reason }) => {
    if (status === "ok") return reason ? `${name} answered in part: ${reason}` : [];
    return `${name} ${status === "failed" ? "failed" : "was skipped"}: ${reason ?? "it gave no reason."}`;
  });

export function forecastHeadline({ batches, reviewers }: Forecast): string {
  if (reviewers.length === 0 || batches.length === 0) return "Dry run: a review would send nothing to any model.";
  const unpriced = reviewers.filter(({ costUsd }) => costUsd === null).map(({ name }) => name);
  const cost = formatCost(sum(reviewers.map(({ costUsd }) => costUsd ?? 0)));
  const calls = countOf(sum(reviewers.map((reviewer) => reviewer.calls)), "call");
  const price = unpriced.length < reviewers.length ? ` and cost about ${cost}` : "";
  const unknown = unpriced.length > 0 ? ` No price is known for ${listOf(unpriced, "or")}.` : "";
  return `Dry run: nothing was sent. A review would make ${calls}${price}, before any exploring and cross-check.${unknown}`;
}
