import { createReader, overlap } from "../../finding/meaning/meaning.ts";
import type { Claim } from "../../finding/report.ts";
import type { Defect } from "./case-formats.ts";

/** Reviewers differ on which line of a statement or block to blame. */
const MAX_LINES_APART = 3;

export type Pair = Readonly<{ finding: Claim; defect: Defect }>;

/** Whether a finding and a defect at one place are the same problem. */
export type Matcher = (pair: Pair) => boolean;

/** Lower than for merging, where a wrong join hides a finding. Here an error either way weighs the same. */
const MIN_LIKENESS = 0.22;

export const byWords: Matcher = ({ finding, defect }) => {
  const meaningOf = createReader();
  return overlap(meaningOf(finding), meaningOf(defect)) >= MIN_LIKENESS;
};

export function isAtPlace({ finding: { file, line, endLine }, defect }: Pair): boolean {
  if (line === null) return false;
  return [defect, ...defect.alsoAt].some(
    (place) =>
      place.file === file &&
      place.line - MAX_LINES_APART <= (endLine ?? line) &&
      line <= (place.endLine ?? place.line) + MAX_LINES_APART,
  );
}

/** The most defects that can each be given a finding of their own. Saying one thing twice earns it once. */
export function countMatches(findings: readonly Claim[], defects: readonly Defect[], isSame: Matcher): number {
  const candidates = new Map(
    defects.map((defect) => [
      defect,
      findings.filter((finding) => isAtPlace({ finding, defect }) && isSame({ finding, defect })),
    ]),
  );
  const owners = new Map<Claim, Defect>();
  // A defect may take another's finding, if that one can find a different one.
  function claim(defect: Defect, tried: Set<Claim>): boolean {
    for (const finding of candidates.get(defect) ?? []) {
      if (tried.has(finding)) continue;
      tried.add(finding);
      const owner = owners.get(finding);
      if (owner && !claim(owner, tried)) continue;
      owners.set(finding, defect);
      return true;
    }
    return false;
  }
  return defects.filter((defect) => claim(defect, new Set())).length;
}
