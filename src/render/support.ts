import { listOf } from "../base/text/text.ts";
import { CHECKS, type Finding, votersOf } from "../finding/report.ts";

type Supported = Pick<
  Finding,
  "category" | "support" | "sources" | "confirmedBy" | "crossCheck" | "originalSeverity" | "unmatched" | "rule"
>;

/** Who stands behind a finding, in plain words. It holds reviewers' names, so escape it like any foreign text. */
export function describeSupport(finding: Supported): string {
  const lowered = finding.originalSeverity ? `; lowered from ${finding.originalSeverity} by the cross-check` : "";
  const unmatched = finding.unmatched ? "; its quote could not be matched to the code, so the place is a guess" : "";
  const rule = finding.rule ? `; rule: ${finding.rule}` : "";
  return whoFoundIt(finding) + rule + lowered + unmatched;
}

function whoFoundIt(finding: Supported): string {
  const models = votersOf(finding).filter((name) => name !== CHECKS);
  const found = `found by ${listOf(models)}`;
  switch (finding.support) {
    case "checked":
      return `${finding.category.startsWith("likely-") ? "suspected" : "proven"} by a built-in check${models.length > 0 ? `, also ${found}` : ""}`;
    case "agreed":
      return found;
    case "verified":
      return `${found}, confirmed by ${finding.confirmedBy ?? "another reviewer"}`;
    case "single":
      return `${found}; one reviewer, ${finding.crossCheck === "confirmed" ? "rechecked" : "not confirmed"}`;
  }
}
