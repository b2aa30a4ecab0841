// The one place that decides whether a finding is one that was seen before. Every door asks here. Calling two findings
// the same hides one of them, so it takes evidence; in doubt a finding is new.

import { groupBy } from "../../base/collections.ts";
import { sha256 } from "../../base/hash.ts";
import { MASK } from "../../base/secrets/mask.ts";
import { collapseSpaces } from "../../base/text/text.ts";
import { type Claim, type Finding, isAtLeast } from "../report.ts";
import type { Followed, KnownFinding, Marked } from "./follow.ts";
import { haveSameFix, isRewording } from "./rewording.ts";

/** No line number goes in, so that the id survives lines moving above the finding. */
export function findingId({ file, quote, title }: Pick<Claim, "file" | "quote" | "title">, occurrence = 0): string {
  return sha256(JSON.stringify([file, collapseSpaces(quote ?? ""), title.toLowerCase(), occurrence])).slice(0, 8);
}

/** The same mistake twice in a file has the same quote and title, so the later one counts its occurrence. */
export function withUniqueIds<Each extends Finding>(
  findings: readonly Each[],
  reserved: Iterable<string> = [],
): Each[] {
  const taken = new Set(reserved);
  const occurrences = new Map<string, number>();
  return findings.map((finding) => {
    let { id } = finding;
    while (taken.has(id)) {
      const occurrence = (occurrences.get(finding.id) ?? 0) + 1;
      occurrences.set(finding.id, occurrence);
      id = findingId(finding, occurrence);
    }
    taken.add(id);
    return { ...finding, id };
  });
}

export type Identified<Each, Known extends KnownFinding> = Readonly<{
  /** In the given order. A repeat has the id of the earlier finding, and no other finding has any earlier id. */
  findings: Each[];
  /** New findings on the lines of an earlier one that was not repeated. A model may still judge them the same. */
  doubtful: [Each, Known][];
}>;

type Evidence = Readonly<{
  /** Whether the earlier finding still counts. Taking a new one for it then silences nothing, so less evidence will do. */
  isOpen: boolean;
  /** The reviewer said that the new finding repeats it, or the two have the same id. */
  isNamed: boolean;
}>;
type Test = (now: Marked, old: Followed, evidence: Evidence) => boolean;

const plainTitle = (title: string): string => collapseSpaces(title).toLowerCase();

const hasSameTitle = (now: Finding, old: KnownFinding): boolean =>
  [now, ...(now.support === "checked" ? [] : now.sources)].some(
    ({ title }) => plainTitle(title) === plainTitle(old.title),
  );

const isGraver = (now: Finding, old: KnownFinding): boolean => !isAtLeast(old.severity ?? "critical", now.severity);

const isOnItsLines: Test = ({ line, endLine }, { finding, code, isSure }, { isOpen }) =>
  code !== "gone" &&
  (isSure || isOpen) &&
  (line ?? 0) <= (finding.endLine ?? finding.line ?? 0) &&
  (finding.line ?? 0) <= (endLine ?? line ?? 0);

/** The same text in a second place is a second finding. */
const isTwin = (now: Marked, { finding, code }: Followed): boolean =>
  code !== "gone" && now.mark.all === finding.mark?.all && now.line !== finding.line;

const isInItsFunction = ({ mark, line }: Marked, { finding }: Followed): boolean =>
  mark.scope !== null && finding.mark?.position
    ? mark.position?.owner === finding.mark.position.owner
    : Math.abs((line ?? 0) - (finding.line ?? 0)) <= 3;

/** What a check proved is never silenced by a likeness, and a graver problem is news unless it is plainly the same. */
const tellsTheSame: Test = (now, { finding }, { isOpen, isNamed }) =>
  hasSameTitle(now, finding) ||
  ((isOpen || now.support !== "checked") &&
    (haveSameFix(now, finding) || (!isGraver(now, finding) && (isNamed || isRewording(now, finding)))));

const hasMoreOfAny = (now: readonly string[], old: readonly string[]): boolean => {
  const before = groupBy(old, (item) => item);
  return [...groupBy(now, (item) => item)].some(([item, copies]) => copies.length > (before.get(item)?.length ?? 0));
};

const isGroup = ({ alsoAt = [] }: KnownFinding): boolean => alsoAt.length > 0;

/** A dismissal covers the places that its finding had, so a finding with a further place is news. */
function hasSpread(now: Marked, old: KnownFinding): boolean {
  if (now.mark.places) return (isGroup(now) || isGroup(old)) && hasMoreOfAny(now.mark.places, old.mark?.places ?? []);
  // Models differ on which line to name, so their places are only counted, for each file.
  const filesOf = ({ alsoAt = [] }: KnownFinding): string[] => alsoAt.map(({ file }) => file);
  // Format 1 knew no other places, so what it dismissed may have had any.
  const knowsItsPlaces = isGroup(old) || old.mark?.position !== undefined;
  return knowsItsPlaces && hasMoreOfAny(filesOf(now), filesOf(old));
}

/** Broken callers stay one finding while they share a place, though the one that led them was mended. */
const isSameGroup: Test = (now, { finding: old }) =>
  (isGroup(now) || isGroup(old)) &&
  now.title === old.title &&
  (now.mark.places ?? []).some((place) => old.mark?.places?.includes(place));

/** A secret's id holds its value, which masking takes out of everything else. */
export const isSecret = ({ support, category }: Finding): boolean =>
  support === "checked" && category.endsWith("secret");

const SUREST_FIRST: readonly Test[] = [
  isSameGroup,
  (now, old, evidence) => evidence.isNamed && isOnItsLines(now, old, evidence) && tellsTheSame(now, old, evidence),
  (now, old, evidence) =>
    now.line === old.finding.line && isOnItsLines(now, old, evidence) && tellsTheSame(now, old, evidence),
  (now, old, evidence) => !isTwin(now, old) && isOnItsLines(now, old, evidence) && tellsTheSame(now, old, evidence),
  // A fix that did not work leaves other code with the same problem, and reviewers differ on which line to blame.
  (now, old, evidence) =>
    evidence.isOpen &&
    !isTwin(now, old) &&
    (evidence.isNamed || old.code === "gone" || now.unmatched) &&
    (isInItsFunction(now, old) || now.unmatched || (evidence.isNamed && !old.isSure)) &&
    tellsTheSame(now, old, evidence),
  // Without a mark, a quote of deleted or masked lines cannot be looked for. The id holds that quote and the title.
  (now, { finding }) => !finding.mark && now.id === finding.id && (now.deleted || (now.quote ?? MASK).includes(MASK)),
];

/**
 * Pairs this review's findings with earlier ones, one with one. `namedBy` gives the ids of the earlier findings that a
 * finding's reviewers said it repeats.
 */
export function identify<Each extends Marked, Known extends KnownFinding>(
  findings: readonly Each[],
  earlier: readonly Followed<Known>[],
  isOpen: (known: Known) => boolean,
  namedBy: (finding: Each) => readonly string[] = () => [],
): Identified<Each, Known> {
  const byFile = groupBy(earlier, ({ finding }) => finding.file);
  const earlierIds = new Map<Each, string>();
  const taken = new Set<string>();
  const find = (now: Each, test: Test): Followed<Known> | undefined =>
    (test === isSameGroup ? earlier : byFile.get(now.file))?.find((old) => {
      const { id } = old.finding;
      if (taken.has(id)) return false;
      if (isSecret(now)) return now.id === id;
      if (!isOpen(old.finding) && hasSpread(now, old.finding)) return false;
      return test(now, old, { isOpen: isOpen(old.finding), isNamed: now.id === id || namedBy(now).includes(id) });
    });
  const unpaired = (): Each[] => findings.filter((finding) => !earlierIds.has(finding));
  for (const test of SUREST_FIRST) {
    for (const now of unpaired()) {
      const id = find(now, test)?.finding.id;
      if (id === undefined) continue;
      earlierIds.set(now, id);
      taken.add(id);
    }
  }

  const fresh = unpaired();
  const renamed = withUniqueIds(
    fresh,
    earlier.map(({ finding }) => finding.id),
  );
  const freshOf = new Map(fresh.map((finding, index) => [finding, renamed[index]]));
  const mayRepeat: Test = (now, old, evidence) =>
    now.support !== "checked" && !isGraver(now, old.finding) && isOnItsLines(now, old, evidence);
  return {
    findings: findings.map((finding) => freshOf.get(finding) ?? { ...finding, id: earlierIds.get(finding) }),
    doubtful: renamed.flatMap((now): [Each, Known][] => {
      const old = find(now, mayRepeat)?.finding;
      if (old) taken.add(old.id);
      return old ? [[now, old]] : [];
    }),
  };
}
