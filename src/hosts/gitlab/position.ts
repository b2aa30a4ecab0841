import { createHash } from "node:crypto";
import type { Anchor, DiffLine } from "../host.ts";

/** One version of a merge request's diff: the merge base, the target branch's tip, and the head. */
export type DiffRefs = Readonly<{ base_sha: string; start_sha: string; head_sha: string }>;

/** GitLab finds a line only by exactly the numbers that it has: both, if it is unchanged. */
const numbersOf = ({ kind, oldLine, newLine }: DiffLine): object => ({
  ...(kind !== "added" && { old_line: oldLine }),
  ...(kind !== "removed" && { new_line: newLine }),
});

/** Where a thread goes, in GitLab's terms. */
export function positionOf({ path, oldPath, first, last, ends: [start, end] }: Anchor, refs: DiffRefs): object {
  const rangeEnd = (line: DiffLine): object => ({
    line_code: `${createHash("sha1").update(path).digest("hex")}_${line.oldLine}_${line.newLine}`,
    type: line.kind === "added" ? "new" : "old",
    ...numbersOf(line),
  });
  return {
    position_type: "text",
    ...refs,
    old_path: oldPath,
    new_path: path,
    ...numbersOf(end),
    ...(first < last && { line_range: { start: rangeEnd(start), end: rangeEnd(end) } }),
  };
}
