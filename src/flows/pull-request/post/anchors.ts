import { MASK } from "../../../base/secrets/mask.ts";
import { collapseSpaces, splitLines } from "../../../base/text/text.ts";
import { linesOfFix } from "../../../finding/fix-lines.ts";
import type { Finding } from "../../../finding/report.ts";
import type { FileDiff } from "../../../git/change/file-diff.ts";
import type { Anchor } from "../../../hosts/host.ts";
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
  const last = Math.min(end, hunk.last);
  const above = diff.edits.findLast(({ newStart }) => newStart <= last);
  const pastEdit = above ? last - above.newStart - above.newCount : last;
  const oldLine = pastEdit < 0 ? undefined : pastEdit + (above ? above.oldStart + above.oldCount : 0);
  return { ...pathsOf(diff), side: "new", first: Math.max(line, hunk.first), last, oldLine };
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
  const last = nearest.oldStart + offset + count - 1;
  return { ...pathsOf(diff), side: "old", first: nearest.oldStart + offset, last, oldLine: last };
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
  const isIntact = block.includes(text) && block.length <= LONGEST_SUGGESTION;
  return isExact && isIntact && text !== commented ? block : undefined;
}
