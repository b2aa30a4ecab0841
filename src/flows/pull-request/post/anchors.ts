import { MASK } from "../../../base/secrets/mask.ts";
import { collapseSpaces, splitLines } from "../../../base/text.ts";
import { linesOfFix } from "../../../finding/fix-lines.ts";
import type { Finding } from "../../../finding/report.ts";
import type { FileDiff } from "../../../git/change/file-diff.ts";
import { markdownBlock } from "../../../render/markdown/text.ts";

/** Lines of one hunk, both ends included. `LEFT` counts in the old version. */
export type Anchor = Readonly<{ path: string; side: "LEFT" | "RIGHT"; first: number; last: number }>;

/** The unchanged lines that GitHub shows around each edit. */
const CONTEXT = 3;
const LONGEST_SUGGESTION = 10_000;

function hunksOf({ edits, newLines }: FileDiff): { first: number; last: number }[] {
  const hunks: { first: number; last: number }[] = [];
  for (const { newStart, newCount } of edits) {
    const first = Math.max(1, newStart - CONTEXT);
    const last = Math.min(newLines.length, newStart + newCount - 1 + CONTEXT);
    const previous = hunks.at(-1);
    if (previous && first <= previous.last + 1) previous.last = last;
    else hunks.push({ first, last });
  }
  return hunks;
}

/** Where GitHub takes a comment on this finding, or undefined if it lies outside the diff. */
export function anchorOf(finding: Finding, diff: FileDiff): Anchor | undefined {
  const { line } = finding;
  if (line === null) return undefined;
  if (finding.deleted) return deletionAnchor(finding.quote ?? "", line, diff);
  const end = finding.endLine ?? line;
  const hunk = hunksOf(diff).find(({ first, last }) => first <= end && last >= line && first <= last);
  return hunk && { path: diff.path, side: "RIGHT", first: Math.max(line, hunk.first), last: Math.min(end, hunk.last) };
}

function deletionAnchor(quote: string, line: number, { path, edits, oldLines }: FileDiff): Anchor | undefined {
  const deletions = edits.filter(({ oldCount }) => oldCount > 0);
  const [nearest] = deletions.sort((a, b) => Math.abs(a.newStart - line) - Math.abs(b.newStart - line));
  if (!nearest) return undefined;
  const quoted = splitLines(quote).map(collapseSpaces);
  const deleted = oldLines.slice(nearest.oldStart - 1, nearest.oldStart - 1 + nearest.oldCount).map(collapseSpaces);
  const offset = Math.max(0, deleted.indexOf(quoted[0] ?? ""));
  const count = Math.max(1, Math.min(quoted.length, deleted.length - offset));
  return { path, side: "LEFT", first: nearest.oldStart + offset, last: nearest.oldStart + offset + count - 1 };
}

/** A block that GitHub can commit, only where the fix replaces exactly the commented lines with exactly its text. */
export function suggestionOf(finding: Finding, anchor: Anchor, diff: FileDiff): string | undefined {
  const { quote, fix, line, endLine } = finding;
  if (quote === null || fix === null || fix.includes(MASK) || anchor.side === "LEFT") return undefined;
  const { before, after } = linesOfFix(quote, fix);
  const commented = diff.newLines.slice(anchor.first - 1, anchor.last).join("\n");
  const isExact = anchor.first === line && anchor.last === (endLine ?? line) && before.join("\n") === commented;
  const text = after.join("\n");
  const block = markdownBlock(text, "suggestion");
  return isExact && text !== commented && block.includes(text) && block.length <= LONGEST_SUGGESTION
    ? block
    : undefined;
}
