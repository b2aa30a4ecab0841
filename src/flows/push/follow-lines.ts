import { sum } from "../../base/collections.ts";
import { collapseSpaces, splitLines } from "../../base/text/text.ts";
import type { Finding, Place } from "../../finding/report.ts";
import { listChangedFiles, versionsOf } from "../../git/change/changed-files.ts";
import { diffContents, type Edit, type FileDiff, readContents } from "../../git/change/file-diff.ts";
import { MAX_FILE_BYTES } from "../../git/change/limits.ts";
import type { Repository } from "../../git/repository.ts";
import { withScratchObjects } from "../../git/scratch-index.ts";

/** How the text files changed from a reviewed commit to a later one. */
export const diffCommits = (realRepo: Repository, from: string, to: string): Promise<FileDiff[]> =>
  withScratchObjects(realRepo, async (repo) => {
    const files = await listChangedFiles(repo, from, to);
    const small = files.filter((file) => versionsOf(file).every(({ size }) => size <= MAX_FILE_BYTES));
    return diffContents(repo, (await readContents(repo, small)).text);
  });

const overlaps = (start: number, count: number, first: number, last: number): boolean =>
  count === 0 ? start > first && start <= last : start <= last && start + count > first;

/** Where the lines stand among those that a diff wrote. The same text in untouched code is other code. */
function findRewritten(lines: readonly string[], diff: FileDiff): Place[] {
  const wanted = lines.map(collapseSpaces);
  const present = diff.newLines.map(collapseSpaces);
  const isWritten = (line: number): boolean =>
    diff.edits.some(({ newStart, newCount }) => overlaps(newStart, newCount, line, line + wanted.length - 1));
  return present.flatMap((_, index) =>
    wanted.every((text, offset) => present[index + offset] === text) && isWritten(index + 1)
      ? [{ file: diff.path, line: index + 1 }]
      : [],
  );
}

/** Where a finding's lines are after these diffs: shifted, renamed, re-indented or moved. Empty if they are gone. */
export function followLines(finding: Place & Pick<Finding, "endLine">, diffs: readonly FileDiff[]): Place[] {
  const { file, line } = finding;
  const last = finding.endLine ?? line;
  const diff = diffs.find(({ before }) => before?.path === file);
  if (!diff) return [{ file, line }];
  if (diff.edits.some(({ oldStart, oldCount }) => overlaps(oldStart, oldCount, line, last))) {
    const lines = diff.oldLines.slice(line - 1, last);
    return diffs.flatMap((other) => findRewritten(lines, other));
  }
  const growth = (edit: Edit): number => (edit.oldStart <= line ? edit.newCount - edit.oldCount : 0);
  return [{ file: diff.path, line: line + sum(diff.edits.map(growth)) }];
}

/** What later diffs did with a finding's code. Code that was rewritten may or may not still have the fault. */
export function fateOf(finding: Finding, diffs: readonly FileDiff[]): "stands" | "undone" | "rewritten" {
  const { file, line, endLine, quote, deleted, unmatched } = finding;
  const diff = diffs.find(({ before, path }) => (before?.path ?? path) === file);
  if (!diff || file === null || line === null) return "stands";
  // For a finding about deleted code, it is undone when that code is back.
  if (deleted) return !diff.after || (quote && findRewritten(splitLines(quote), diff).length > 0) ? "undone" : "stands";
  if (followLines({ file, line, endLine }, diffs).length > 0) return "stands";
  const isCutOut = ({ oldStart, oldCount, newCount }: Edit): boolean =>
    newCount === 0 && oldStart <= line && (endLine ?? line) < oldStart + oldCount;
  // The line of an unmatched finding is a guess.
  return !diff.after || (!unmatched && diff.edits.some(isCutOut)) ? "undone" : "rewritten";
}
