import type { Followed } from "../../../finding/identity/follow.ts";
import type { Change } from "../../../git/change/change.ts";
import { isOpen, type Tracked } from "../../tracking/tracked.ts";

/**
 * Takes out of the files that count as read those on which a model's open finding depends, once that finding may have
 * been fixed. Otherwise it would be called fixed on the silence of a model that was never asked.
 */
export function withoutFilesInDoubt(
  read: ReadonlySet<string>,
  { files }: Change,
  known: readonly Followed<Tracked>[],
  isNewHead: boolean,
): Set<string> {
  const changed = new Set(files.map(({ path }) => path));
  const left = new Set(read);
  for (const { finding, code } of known) {
    if (!isOpen(finding) || finding.support === "checked" || finding.file === null) continue;
    const [isInChange, hasCause] = [changed.has(finding.file), finding.causes.length > 0];
    if (code === "unchanged" && (isInChange || hasCause)) continue;
    // Outside the change, only a reading of what it calls can judge it, and that may be any file.
    // A re-run does not start over, or it would never read on past the line limit.
    if (isNewHead && !isInChange && (hasCause || code !== "gone")) return new Set();
    for (const { file } of [finding, ...finding.alsoAt]) left.delete(file ?? "");
  }
  return left;
}
