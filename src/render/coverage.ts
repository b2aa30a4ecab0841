import { groupBy } from "../base/collections.ts";
import { countOf } from "../base/text/text.ts";
import type { NotReviewed, Report } from "../finding/report.ts";

/** Files that need no review can run to thousands, and only a few of each kind are worth a reader's time. */
const MAX_NAMED_BY_DESIGN = 8;
/** A folder that someone forgot to ignore must not bury the findings. The JSON report names every file. */
const MAX_NAMED = 200;

type Gap = Readonly<{ reason: string; byDesign: boolean; files: readonly string[]; unnamed: number }>;

/** What was not reviewed, by reason. Real gaps come first. */
export function groupGaps(notReviewed: readonly NotReviewed[]): Gap[] {
  return [false, true].flatMap((byDesign) => {
    const entries = notReviewed.filter((entry) => entry.byDesign === byDesign);
    return [...groupBy(entries, (entry) => entry.reason)].map(([reason, group]) => {
      const files = group.slice(0, byDesign ? MAX_NAMED_BY_DESIGN : MAX_NAMED).map((entry) => entry.file);
      return { reason, byDesign, files, unnamed: group.length - files.length };
    });
  });
}

/** "Reviewed 3 files, 120 changed lines", or undefined if no model read any. */
export function describeCoverage({ status, coverage, changedLines, isWhole }: Report): string | undefined {
  if ((status !== "reviewed" && status !== "partial") || coverage.reviewed.length === 0) return undefined;
  const noun = isWhole ? "line" : "changed line";
  const lines = status === "reviewed" && changedLines > 0 ? `, ${countOf(changedLines, noun)}` : "";
  return `Reviewed ${countOf(coverage.reviewed.length, "file")}${lines}`;
}
