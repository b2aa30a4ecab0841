import { createHash } from "node:crypto";
import { CHECKS, type Claim, type DroppedFinding, type Finding, votersOf } from "../report/report.ts";
import { collapseSpaces } from "../text.ts";

/** No line number goes in, so that the id survives lines moving above the finding. */
export const findingId = (claim: Pick<Claim, "file" | "quote" | "title">, occurrence = 0): string =>
  createHash("sha256")
    .update(JSON.stringify([claim.file, collapseSpaces(claim.quote ?? ""), claim.title.toLowerCase(), occurrence]))
    .digest("hex")
    .slice(0, 8);

/** One reviewer's claim as a finding that nobody else has weighed yet. */
export function findingOf(claim: Claim, reviewer: string, lens: string | null): Finding {
  const { severity, confidence, category, title, description, impact, file, line, endLine, quote, fix } = claim;
  return {
    id: findingId(claim),
    ...{ severity, confidence, category, title, description, impact, file, line, endLine, quote, fix },
    support: reviewer === CHECKS ? "checked" : "single",
    confirmedBy: null,
    sources: [{ reviewer, lens, title: claim.title, confidence: claim.confidence }],
    crossCheck: null,
    originalSeverity: null,
    deleted: false,
    unmatched: false,
    excerpt: null,
  };
}

export const droppedAs = (finding: Finding, reason: string): DroppedFinding => ({
  id: finding.id,
  title: finding.title,
  file: finding.file,
  line: finding.line,
  reviewer: votersOf(finding).join(", "),
  reason,
});
