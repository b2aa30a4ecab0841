import { findingId } from "./identity/identity.ts";
import { CHECKS, type Claim, type DropCause, type DroppedFinding, type Finding, votersOf } from "./report.ts";

/** One reviewer's claim as a finding that nobody else has weighed yet. */
export function findingOf(claim: Claim, reviewer: string, lens: string | null): Finding {
  const { severity, confidence, category, title, description, impact, file, line, endLine, alsoAt, quote, fix } = claim;
  return {
    id: findingId(claim),
    ...{ severity, confidence, category, title, description, impact, file, line, endLine, alsoAt, quote, fix },
    ...(claim.rule && { rule: claim.rule }),
    ...(claim.english && { english: claim.english }),
    support: reviewer === CHECKS ? "checked" : "single",
    confirmedBy: null,
    sources: [{ reviewer, lens, title: claim.title, confidence: claim.confidence }],
    crossCheck: null,
    originalSeverity: null,
    deleted: false,
    unmatched: false,
    proof: null,
    excerpt: null,
  };
}

export const droppedAs = (finding: Finding, cause: DropCause, reason: string): DroppedFinding => ({
  id: finding.id,
  title: finding.title,
  file: finding.file,
  line: finding.line,
  reviewer: votersOf(finding).join(", "),
  cause,
  reason,
});
