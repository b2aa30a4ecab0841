import { groupBy } from "../../collections.ts";
import { isKnownAs } from "../../review/known.ts";
import { isSameProblem } from "../../review/merge/same-problem.ts";
import type { Followed } from "./follow.ts";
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

/** Which of this run's findings repeat an earlier one, and which are new. */
export function pairFindings(
  reported: readonly Tracked[],
  earlier: readonly Followed[],
): { repeats: Map<Followed, Tracked>; unknown: Tracked[] } {
  const repeats = new Map<Followed, Tracked>();
  const byFile = groupBy(earlier, ({ finding }) => finding.file);
  const surestFirst: Test[] = [
    (now, old) => isAtPlace(now, old) && now.id === old.finding.id,
    (now, old) => isAtPlace(now, old) && isKnown(now, old),
    (now, old) => !repeats.has(old) && !isAnother(now, old) && isKnown(now, old),
  ];
  let unknown = [...reported];
  for (const matches of surestFirst) {
    unknown = unknown.filter((now) => {
      const old = byFile.get(now.file)?.find((old) => matches(now, old));
      if (old && !repeats.has(old)) repeats.set(old, now);
      return !old;
    });
  }
  return { repeats, unknown };
}
