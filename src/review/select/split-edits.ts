import type { Edit } from "../../git/change/file-diff.ts";

/** The edits that hold the first `lines` changed lines, and the others. One edit may be cut in two. */
export function splitEdits(edits: readonly Edit[], lines: number): [Edit[], Edit[]] {
  let room = lines;
  for (const [index, edit] of edits.entries()) {
    const size = edit.oldCount + edit.newCount;
    if (size > room) {
      const oldCount = Math.floor((edit.oldCount * room) / size);
      const newCount = room - oldCount;
      const rest = {
        oldStart: edit.oldStart + oldCount,
        oldCount: edit.oldCount - oldCount,
        newStart: edit.newStart + newCount,
        newCount: edit.newCount - newCount,
      };
      const head = room > 0 ? [{ ...edit, oldCount, newCount }] : [];
      return [
        [...edits.slice(0, index), ...head],
        [rest, ...edits.slice(index + 1)],
      ];
    }
    room -= size;
  }
  return [[...edits], []];
}

/** The edits that hold the changed lines after the first `from`, up to the first `to`. Adjacent ranges leave no line out. */
export function editsBetween(edits: readonly Edit[], from: number, to: number): Edit[] {
  const [, rest] = splitEdits(edits, from);
  const [start] = rest;
  const [first, ...others] = splitEdits(edits, to)[0].slice(edits.length - rest.length);
  if (!start || !first) return [];
  const oldCount = first.oldStart + first.oldCount - start.oldStart;
  return [{ ...start, oldCount, newCount: first.newStart + first.newCount - start.newStart }, ...others];
}
