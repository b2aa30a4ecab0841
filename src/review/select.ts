import { readAttributes } from "../change/attributes.ts";
import type { Change } from "../change/change.ts";
import { changedLinesOf, diffContents, type FileDiff, readContents } from "../change/file-diff.ts";
import { sum } from "../collections.ts";
import type { NotReviewed } from "../report/report.ts";
import type { Configuration } from "../settings/load-settings.ts";
import { countOf, formatNumber } from "../text.ts";
import { splitEdits } from "./material/split-edits.ts";
import { excludedBy } from "./selection/exclusions.ts";
import { holdsCredentials } from "./selection/file-kinds.ts";
import {
  ATTRIBUTES,
  leaveOutBinary,
  leaveOutByContent,
  leaveOutByDiff,
  leaveOutByName,
  leaveOutOmitted,
  mayCheck,
  unread,
} from "./selection/leave-out.ts";
import { riskiestFirst } from "./selection/risk.ts";

export type Selection = Readonly<{
  /** The files that need a review, riskiest first, before the line limit. */
  diffs: readonly FileDiff[];
  /** Those, and the project's other files that have no lines to review, such as a renamed one. */
  allDiffs: readonly FileDiff[];
  /** Those, and the text files that no model gets: the built-in checks read them all. */
  toCheck: readonly FileDiff[];
  changedLines: number;
  notReviewed: readonly NotReviewed[];
}>;

const WITHHELD = "excluded by a rule that the base of this change does not have yet";

export async function selectFiles(
  change: Change,
  settings: Configuration["settings"],
  exclusions: Configuration["exclusions"] = [],
): Promise<Selection> {
  const { repo } = change;
  const paths = change.files.map((file) => file.path);
  const rules = {
    isExcluded: excludedBy(exclusions.filter(({ isNew }) => !isNew)),
    attributes: await readAttributes(repo, change.before, paths, ATTRIBUTES),
    force: settings.force,
  };
  const isWithheld = excludedBy(exclusions);
  // A rename must not show the old lines of a file that no model may see.
  const isHidden = (path: string): boolean => isWithheld(path) || holdsCredentials(path);
  const files = change.files.map((file) =>
    file.before && isHidden(file.before.path) && !isHidden(file.path) ? { ...file, before: undefined } : file,
  );
  const left = new Map<string, NotReviewed>();
  const keep = <File>(candidates: readonly File[], leaveOut: (file: File) => NotReviewed | undefined): File[] =>
    candidates.filter((file) => {
      const entry = leaveOut(file);
      if (entry && !left.has(entry.file)) left.set(entry.file, entry);
      return !entry;
    });

  const named = new Set(keep(files, (file) => leaveOutByName(file, rules)).map((file) => file.path));
  const { text, binary } = await readContents(
    repo,
    files.filter((file) => named.has(file.path) || mayCheck(file, rules)),
  );
  keep(binary, leaveOutBinary);
  const toCheck = await diffContents(repo, text);
  const allDiffs = keep(toCheck, (diff) => left.get(diff.path) ?? leaveOutByContent(diff, rules));
  keep(
    change.omitted.filter(({ path }) => !rules.isExcluded(path)),
    leaveOutOmitted,
  );
  const needed = keep(allDiffs, (diff) => left.get(diff.path) ?? leaveOutByDiff(diff));
  const diffs = riskiestFirst(keep(needed, ({ path }) => (isWithheld(path) ? unread(path, WITHHELD) : undefined)));
  return {
    diffs,
    allDiffs,
    toCheck,
    changedLines: sum(diffs.map((diff) => changedLinesOf(diff.edits))),
    notReviewed: [...left.values()],
  };
}

/** Whole files in the given order, as many as fit. If the first is past the limit by itself, its start gets the room that is left. */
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
  if (!first || taken[0] === first || room === 0) return { taken, left };
  const [shown] = splitEdits(first.edits, room);
  const partly = unread(first.path, `${reason}; only the first ${formatNumber(room)} were sent`);
  return { taken: [{ ...first, edits: shown }, ...taken], left: [partly, ...left.slice(1)] };
}
