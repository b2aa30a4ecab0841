import { MASK } from "../../../base/secrets/mask.ts";
import { collapseSpaces, splitLines } from "../../../base/text/text.ts";
import { linesOfFix } from "../../../finding/fix-lines.ts";
import type { Finding } from "../../../finding/report.ts";
import type { FileDiff } from "../../../git/change/file-diff.ts";
import type { Anchor, DiffLine } from "../../../hosts/host.ts";
import type { Dialect } from "../../../render/markdown/dialect.ts";
import { markdownBlock } from "../../../render/markdown/text.ts";

/** The unchanged lines that a host shows around each edit. */
const CONTEXT = 3;
const LONGEST_SUGGESTION = 10_000;

const pathsOf = ({ path, before }: FileDiff): Pick<Anchor, "path" | "oldPath"> => ({
  path,
  oldPath: before?.path ?? path,
});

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

/** Where a host takes a comment on this finding, or undefined if it lies outside the diff. */
export function anchorOf(finding: Finding, diff: FileDiff): Anchor | undefined {
  const { line } = finding;
  if (line === null) return undefined;
  if (finding.deleted) return deletionAnchor(finding.quote ?? "", line, diff);
  const end = finding.endLine ?? line;
  const hunk = hunksOf(diff).find(({ first, last }) => first <= end && last >= line && first <= last);
  if (!hunk) return undefined;
  const [first, last] = [Math.max(line, hunk.first), Math.min(end, hunk.last)];
  return { ...pathsOf(diff), side: "new", first, last, ends: [newLineAt(first, diff), newLineAt(last, diff)] };
}

function newLineAt(newLine: number, { edits, oldLines }: FileDiff): DiffLine {
  const above = edits.findLast(({ newStart }) => newStart <= newLine);
  if (!above) return { kind: "unchanged", oldLine: newLine, newLine };
  const [pastEdit, nextOld] = [newLine - above.newStart - above.newCount, above.oldStart + above.oldCount];
  if (pastEdit >= 0) return { kind: "unchanged", oldLine: nextOld + pastEdit, newLine };
  return { kind: "added", oldLine: oldLines.length > 0 ? nextOld : 0, newLine };
}

function deletionAnchor(quote: string, line: number, diff: FileDiff): Anchor | undefined {
  const deletions = diff.edits.filter(({ oldCount }) => oldCount > 0);
  const [nearest] = deletions.sort((a, b) => Math.abs(a.newStart - line) - Math.abs(b.newStart - line));
  if (!nearest) return undefined;
  const quoted = splitLines(quote).map(collapseSpaces);
  const deleted = diff.oldLines
    .slice(nearest.oldStart - 1, nearest.oldStart - 1 + nearest.oldCount)
    .map(collapseSpaces);
  const offset = Math.max(0, deleted.indexOf(quoted[0] ?? ""));
  const count = Math.max(1, Math.min(quoted.length, deleted.length - offset));
  const [first, last] = [nearest.oldStart + offset, nearest.oldStart + offset + count - 1];
  const newLine = diff.newLines.length > 0 ? nearest.newStart : 0;
  const removed = (oldLine: number): DiffLine => ({ kind: "removed", oldLine, newLine });
  return { ...pathsOf(diff), side: "old", first, last, ends: [removed(first), removed(last)] };
}

/** A block that the host can commit, only where the fix replaces exactly the commented lines with exactly its text. */
export function suggestionOf(dialect: Dialect, finding: Finding, anchor: Anchor, diff: FileDiff): string | undefined {
  const { quote, fix, line, endLine } = finding;
  const language = dialect.suggestionLanguage(anchor.last - anchor.first + 1);
  if (!language || quote === null || fix === null || fix.includes(MASK) || anchor.side === "old") return undefined;
  const { before, after } = linesOfFix(quote, fix);
  const commented = diff.newLines.slice(anchor.first - 1, anchor.last).join("\n");
  const isExact = anchor.first === line && anchor.last === (endLine ?? line) && before.join("\n") === commented;
  const text = after.join("\n");
  const block = markdownBlock(text, language);
  const isIntact = dialect.escape(block).includes(text) && block.length <= LONGEST_SUGGESTION;
  return isExact && isIntact && text !== commented ? block : undefined;
}
