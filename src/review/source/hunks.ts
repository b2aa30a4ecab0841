import { groupBy } from "../../base/collections.ts";
import { SOURCE_FILE } from "../../base/files/file-kinds.ts";
import { contextOf, depthOf, type LineRange, widened } from "../../base/text/enclosing.ts";
import type { Edit, FileDiff } from "../../git/change/file-diff.ts";
import { SYMLINK_MODE } from "../../git/read-tree.ts";
import { isNotebook, OMITTED } from "./omit-data.ts";

/** A file as reviewers see it, secrets masked. One that the change left alone has no edits. */
export type ShownFile = Pick<FileDiff, "path" | "oldLines" | "newLines" | "edits">;

/** Enough lines of context to show most notebook cells whole. */
const LINES_AROUND_IN_NOTEBOOK = 15;

/** Escapes a file's name, so that it cannot pose as a line of the listing. */
export const shownPath = (path: string): string => (/\p{Cc}/u.test(path) ? JSON.stringify(path) : path);

export const newRangeOf = (edit: Edit): LineRange => ({
  line: edit.newStart,
  endLine: edit.newStart + edit.newCount - 1,
});

export const removedBy = (file: ShownFile, edit: Edit): readonly string[] =>
  file.oldLines.slice(edit.oldStart - 1, edit.oldStart - 1 + edit.oldCount);

export const addedLinesOf = ({ edits }: ShownFile): Set<number> =>
  new Set(edits.flatMap(({ newStart, newCount }) => Array.from({ length: newCount }, (_, at) => newStart + at)));

export const linesIn = (lines: readonly string[], range: LineRange): readonly string[] =>
  lines.slice(Math.max(0, range.line - 1), range.endLine);

/** Numbered lines of the new version in these ranges: `+` on those added, and removed ones with `-` and no number. */
export function renderLines(file: ShownFile, ranges: readonly LineRange[]): string {
  const added = addedLinesOf(file);
  const editsAt = groupBy(file.edits, (edit) => edit.newStart);
  function rowsAt(line: number): string[] {
    const removed = (editsAt.get(line) ?? []).flatMap((edit) => removedBy(file, edit)).map((text) => `- ${text}`);
    const text = file.newLines[line - 1];
    if (text === OMITTED && file.newLines[line - 2] === OMITTED) return removed;
    return text === undefined ? removed : [...removed, `${line}${added.has(line) ? "+" : "|"} ${text}`];
  }
  const rows: (string | string[])[] = [];
  let next = 1;
  for (const range of ranges.toSorted((a, b) => a.line - b.line)) {
    if (range.line > next) rows.push("...");
    // One past the end, where lines may have been removed.
    const last = Math.min(range.endLine, file.newLines.length + 1);
    for (next = Math.max(next, range.line); next <= last; next++) rows.push(rowsAt(next));
  }
  if (next <= file.newLines.length) rows.push("...");
  return rows.flat().join("\n");
}

export function describeDiff({ path, before, after }: FileDiff, more: readonly string[] = []): string {
  const notes = [
    !before && "new",
    !after && "deleted",
    before && before.path !== path && `renamed from ${shownPath(before.path)}`,
    before && after && before.mode !== after.mode && `mode ${before.mode} to ${after.mode}`,
    after?.mode === SYMLINK_MODE && "symbolic link",
    ...more,
  ].filter(Boolean);
  return `File: ${shownPath(path)}${notes.length ? ` (${notes.join(", ")})` : ""}`;
}

/** The hunks of these edits, widened to the enclosing function. `narrow` is for a model with little room. */
export function hunkRanges(diff: FileDiff, edits: readonly Edit[], narrow = false): LineRange[] {
  return edits.flatMap((edit) => {
    const range = newRangeOf(edit);
    if (!narrow && isNotebook(diff.path)) return [widened(range, LINES_AROUND_IN_NOTEBOOK)];
    if (narrow || !SOURCE_FILE.test(diff.path)) return [widened(range)];
    return contextOf(diff.newLines, range, depthOf([...linesIn(diff.newLines, range), ...removedBy(diff, edit)]));
  });
}
