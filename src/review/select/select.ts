import { sum, unique } from "../../base/collections.ts";
import { holdsCredentials } from "../../base/files/file-kinds.ts";
import type { NotReviewed } from "../../finding/report.ts";
import { readAttributes } from "../../git/attributes.ts";
import type { Change } from "../../git/change/change.ts";
import type { ChangedFile } from "../../git/change/changed-files.ts";
import { changedLinesOf, diffContents, type FileDiff, readContents } from "../../git/change/file-diff.ts";
import { findNowIgnored } from "../../git/ignored.ts";
import { readStarts } from "../../git/read-starts.ts";
import { findVendored } from "../../git/vendored.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { omitDataFromDiff } from "../source/omit-data.ts";
import {
  ATTRIBUTES,
  isLarge,
  type LeaveOutRules,
  leaveOutBinary,
  leaveOutByContent,
  leaveOutByDiff,
  leaveOutByPath,
  leaveOutOmitted,
  leaveOutUnloaded,
  mayCheck,
  needsNoReview,
  unread,
} from "./leave-out.ts";
import { riskiestFirst } from "./risk.ts";

export type Selection = Readonly<{
  /** The files that need a review, without embedded data, riskiest first, before the line limit. */
  diffs: readonly FileDiff[];
  /** Those, and the project's other files that have no lines to review, such as a renamed one. */
  allDiffs: readonly FileDiff[];
  /** Those with their embedded data, and the text files that no model gets: the built-in checks read them all. */
  toCheck: readonly FileDiff[];
  /** The checks read these too, but piece by piece: binaries, and what does not fit in memory. */
  toStream: readonly ChangedFile[];
  /** Deleted files whose old lines no model may see, since git now ignores them. */
  ignored: ReadonlySet<string>;
  changedLines: number;
  notReviewed: readonly NotReviewed[];
}>;

const WITHHELD = "excluded by a rule that the base of this change does not have yet";

export async function selectFiles(change: Change, { settings, exclusions }: Configuration): Promise<Selection> {
  const { repo } = change;
  const pathsOn = (side: "before" | "after"): string[] => change.files.flatMap((file) => file[side]?.path ?? []);
  const [attributes, vendoredBefore, vendoredAfter, ignored] = await Promise.all([
    readAttributes(repo, change.before, unique([...pathsOn("before"), ...pathsOn("after")]), ATTRIBUTES),
    findVendored(repo, change.before, pathsOn("before")),
    findVendored(repo, change.after, pathsOn("after")),
    findNowIgnored(repo, change.files),
  ]);
  const rules: LeaveOutRules = {
    isExcluded: excludedBy(exclusions.filter(({ isNew }) => !isNew)),
    attributes,
    isVendored: ({ before, after }) =>
      (!before || vendoredBefore.has(before.path)) && (!after || vendoredAfter.has(after.path)),
    force: settings.force,
  };
  const isWithheld = excludedBy(exclusions);
  // A rename must not show the old lines of a file that no model may see.
  const isHidden = (path: string): boolean => isWithheld(path) || holdsCredentials(path) || ignored.has(path);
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

  keep(files, (file) => leaveOutByPath(file, rules));
  keep(
    change.omitted.filter(({ path }) => !rules.isExcluded(path)),
    leaveOutOmitted,
  );
  const checked = files.filter((file) => mayCheck(file, rules));
  const { text, binary, unloaded } = await readContents(repo, checked, settings.force);
  const parts = new Map(unloaded.map(({ path, part }) => [path, part]));
  const undecided = unloaded.filter(({ path }) => !left.has(path));
  for await (const start of readStarts(repo, undecided)) {
    const byKind = "wasText" in start ? leaveOutBinary(start) : leaveOutByContent(start, rules, "start");
    left.set(start.path, byKind ?? leaveOutUnloaded(start, parts.get(start.path)));
  }
  keep(binary, leaveOutBinary);
  const toCheck = await diffContents(repo, text);
  const ours = keep(toCheck, (diff) => left.get(diff.path) ?? leaveOutByContent(diff, rules, "whole"));
  const shown = ours.map((whole) => ({ whole, diff: omitDataFromDiff(whole) }));
  const allDiffs = shown.map(({ diff }) => diff).filter((diff) => settings.force || !isLarge(diff));
  const needed = keep(shown, ({ whole, diff }) =>
    ignored.has(diff.path)
      ? needsNoReview(diff.path, "no longer tracked, and ignored")
      : leaveOutByDiff(whole, diff, rules),
  ).map(({ diff }) => diff);
  const diffs = riskiestFirst(
    keep(needed, ({ path }) => (isWithheld(path) ? { ...unread(path, WITHHELD), cause: "withheld" } : undefined)),
  );
  return {
    diffs,
    allDiffs,
    toCheck,
    toStream: [...unloaded, ...binary]
      .filter(({ before, after }) => before?.blob !== after?.blob)
      .map(({ path, before, after }) => ({ path, before, after })),
    ignored,
    changedLines: sum(diffs.map((diff) => changedLinesOf(diff.edits))),
    notReviewed: [...left.values()],
  };
}
