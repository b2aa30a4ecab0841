import { readAttributes } from "../change/attributes.ts";
import type { Change } from "../change/change.ts";
import { changedLinesOf, diffContents, type FileDiff, readContents } from "../change/file-diff.ts";
import { sum } from "../collections.ts";
import type { NotReviewed } from "../report/report.ts";
import type { Settings } from "../settings/options.ts";
import { countOf, formatNumber } from "../text.ts";
import { splitEdits } from "./material/split-edits.ts";
import { excludedBy } from "./selection/exclusions.ts";
import {
  ATTRIBUTES,
  leaveOutBinary,
  leaveOutByContent,
  leaveOutByDiff,
  leaveOutByName,
  unread,
} from "./selection/leave-out.ts";
import { riskiestFirst } from "./selection/risk.ts";

export type Selection = Readonly<{
  /** The files that need a review, riskiest first, before the line limit. */
  diffs: readonly FileDiff[];
  /** Every diff that was read, for the built-in checks and the call graph. */
  allDiffs: readonly FileDiff[];
  changedLines: number;
  notReviewed: readonly NotReviewed[];
}>;

export async function selectFiles(change: Change, settings: Pick<Settings, "exclude" | "force">): Promise<Selection> {
  const { repo, files } = change;
  const paths = files.map((file) => file.path);
  const rules = {
    isExcluded: excludedBy(settings.exclude),
    attributes: await readAttributes(repo, change.before, paths, ATTRIBUTES),
    force: settings.force,
  };
  const left = new Map(change.unresolved.map((path) => [path, unread(path, "unresolved merge conflict")]));
  const keep = <File>(candidates: readonly File[], leaveOut: (file: File) => NotReviewed | undefined): File[] =>
    candidates.filter((file) => {
      const entry = leaveOut(file);
      if (entry && !left.has(entry.file)) left.set(entry.file, entry);
      return !entry;
    });

  const { text, binary } = await readContents(
    repo,
    keep(files, (file) => leaveOutByName(file, rules)),
  );
  keep(binary, leaveOutBinary);
  const allDiffs = await diffContents(
    repo,
    keep(text, (file) => leaveOutByContent(file, rules)),
  );
  const diffs = riskiestFirst(keep(allDiffs, (diff) => left.get(diff.path) ?? leaveOutByDiff(diff)));
  return {
    diffs,
    allDiffs,
    changedLines: sum(diffs.map((diff) => changedLinesOf(diff.edits))),
    notReviewed: [...left.values()],
  };
}

/** Whole files in the given order, as many as fit. If not one does, the start of the first. */
export function withinLineLimit(diffs: readonly FileDiff[], limit: number): { taken: FileDiff[]; left: NotReviewed[] } {
  const reason = `past the limit of ${countOf(limit, "changed line")} (max-diff-lines)`;
  const taken: FileDiff[] = [];
  const left: NotReviewed[] = [];
  let room = limit;
  for (const diff of diffs) {
    const lines = changedLinesOf(diff.edits);
    if (lines > room) {
      left.push(unread(diff.path, reason));
      continue;
    }
    taken.push(diff);
    room -= lines;
  }
  const [first] = diffs;
  if (!first || taken.length > 0) return { taken, left };
  const [shown] = splitEdits(first.edits, limit);
  const partly = unread(first.path, `${reason}; only the first ${formatNumber(limit)} were sent`);
  return { taken: [{ ...first, edits: shown }], left: [partly, ...left.slice(1)] };
}
