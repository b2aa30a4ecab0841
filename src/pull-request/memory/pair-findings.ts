import { groupBy } from "../../collections.ts";
import { type DroppedFinding, isAtLeast } from "../../report/report.ts";
import { isKnownAs } from "../../review/known.ts";
import { isSameProblem } from "../../review/merge/same-problem.ts";
import type { Followed } from "./follow.ts";
import { areOtherDefects, haveSameFix, isFaintlyLike } from "./rewording.ts";
import type { Tracked } from "./tracked.ts";

type Test = (now: Tracked, old: Followed) => boolean;

const NEARBY_LINES = 3;

const isAtPlace: Test = (now, { finding, code }) => code !== "gone" && now.line === finding.line;

const isNear: Test = (now, { finding }) =>
  Math.abs((now.line ?? 0) - (finding.line ?? 0)) <= NEARBY_LINES ||
  (now.mark.scope !== null && now.mark.scope === finding.mark.scope);

/** The engine hands on an id for a title alone, and a common title fits many places. */
const isKnown: Test = (now, old) =>
  isKnownAs({ ...now, id: "" }, old.finding) ||
  (now.id === old.finding.id && old.code !== "unchanged") ||
  (isNear(now, old) && (now.id === old.finding.id || isSameProblem(now, old.finding)));

/** The same mistake in a second place is a second finding, and so is one like a mistake that is gone for good. */
const isAnother: Test = (now, { finding, code }) =>
  (code === "unchanged" && now.mark.all === finding.mark.all) || (code === "gone" && finding.state === "fixed");

const overlaps: Test = ({ line, endLine }, { finding, code }) =>
  code !== "gone" &&
  (line ?? 0) <= (finding.endLine ?? finding.line ?? 0) &&
  (finding.line ?? 0) <= (endLine ?? line ?? 0);

/**
 * Two wordings of one problem can share hardly a word. Where a model was shown the earlier finding, and now reports
 * only something else on the same untouched lines, the fixes decide. Without them, a faint likeness is enough.
 */
const takesItsPlace: Test = (now, old) =>
  old.finding.state !== "fixed" &&
  now.support !== "checked" &&
  overlaps(now, old) &&
  (haveSameFix(now, old.finding) ??
    (now.category === old.finding.category &&
      isAtLeast(old.finding.severity, now.severity) &&
      isFaintlyLike(now, old.finding)));

/** A pairing that rests on a faint likeness alone, and so may hide a new problem. */
export const isGuess: Test = (now, old) => !isKnown(now, old) && !haveSameFix(now, old.finding);

/** Which of this run's findings repeat an earlier one, and which are new. */
export function pairFindings(
  reported: readonly Tracked[],
  earlier: readonly Followed[],
  dropped: readonly DroppedFinding[],
): { repeats: Map<Followed, Tracked>; unknown: Tracked[] } {
  const repeats = new Map<Followed, Tracked>();
  const byFile = groupBy(earlier, ({ finding }) => finding.file);
  // The engine drops the repeat of a dismissed finding, so what else stands on that line is another problem.
  const isRepeated = (old: Followed): boolean =>
    repeats.has(old) || dropped.some(({ file, line }) => file === old.finding.file && line === old.finding.line);
  const surestFirst: Test[] = [
    (now, old) => isAtPlace(now, old) && now.id === old.finding.id,
    (now, old) => isAtPlace(now, old) && isKnown(now, old),
    (now, old) => !repeats.has(old) && !isAnother(now, old) && isKnown(now, old),
    (now, old) => !isRepeated(old) && takesItsPlace(now, old),
  ];
  let unknown = [...reported];
  for (const matches of surestFirst) {
    unknown = unknown.filter((now) => {
      const old = byFile.get(now.file)?.find((old) => matches(now, old) && !areOtherDefects(now, old.finding));
      if (old && !repeats.has(old)) repeats.set(old, now);
      return !old;
    });
  }
  return { repeats, unknown };
}
