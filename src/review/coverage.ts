import type { NotReviewed, Report, ReviewerRecord } from "../finding/report.ts";
import { unread } from "./select/leave-out.ts";
import type { Session } from "./session.ts";

/** Every changed file, once: reviewed, or listed with the first reason why not. */
export function coverageOf(session: Session, gaps: readonly NotReviewed[]): Report["coverage"] {
  if (session.request.skip?.cause === "by-design") return { reviewed: [], notReviewed: [] };
  const { selection, followUp, overLimit, panelists } = session;
  const paths = selection.diffs.map((diff) => diff.path);
  const unseated = panelists.length ? [] : paths.filter((path) => !followUp.settled.has(path));
  const entries = [
    ...unseated.map((path) => unread(path, "no model read it")),
    ...overLimit.map(({ file, reason }) => unread(file, reason)),
    ...gaps,
    ...session.briefing.withoutTheirRules,
    ...selection.notReviewed,
  ];
  const listed = new Map(entries.toReversed().map((entry) => [entry.file, entry]));
  return {
    reviewed: paths.filter((path) => !listed.has(path)).sort(),
    notReviewed: [...listed.values()].sort(
      (a, b) => Number(a.byDesign) - Number(b.byDesign) || (a.file < b.file ? -1 : 1),
    ),
  };
}

export function statusOf(
  session: Session,
  coverage: Report["coverage"],
  reviewers: readonly ReviewerRecord[],
  hasFindings: boolean,
): Pick<Report, "status" | "skipReason"> {
  const { skip } = session.request;
  if (skip && !(skip.cause === "no-file" && hasFindings)) return { status: "skipped", skipReason: skip.reason };
  const hasGaps = coverage.notReviewed.some((entry) => !entry.byDesign);
  if (coverage.reviewed.length === 0 && !hasGaps) {
    if (hasFindings) return { status: "checks-only", skipReason: null };
    const skipReason = coverage.notReviewed.length
      ? "No changed file needs a review."
      : "There are no changes to review.";
    return { status: "skipped", skipReason };
  }
  const has = (status: ReviewerRecord["status"]): boolean => reviewers.some((reviewer) => reviewer.status === status);
  if (session.panelists.length === 0) return { status: "checks-only", skipReason: null };
  if (has("failed") && !has("ok")) return { status: "failed", skipReason: null };
  return { status: hasGaps ? "partial" : "reviewed", skipReason: null };
}
