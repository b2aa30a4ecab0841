import { remember } from "../../base/collections.ts";
import { type Group, likenessNeeded } from "./group.ts";

/** A term leads from a finding to this many later ones. Rare terms, which say the most, reach all that have them. */
const REACH = 40;
const CANDIDATES_EACH = 12;
/** Among thousands of findings, common terms are out of reach, and the likeness seen here is only a part. */
const SHARE_OF_NEEDED = 0.25;

/** The findings that hold a term, and its weight in each. */
type Postings = Readonly<{ indexes: number[]; weights: number[] }>;

/**
 * The pairs worth weighing, as indexes: for each finding, the later ones that it is most like. So the work is linear.
 * The groups hold one finding each, and are in order of place.
 */
export function candidatePairs(groups: readonly Group[]): [number, number][] {
  const postingsOf = new Map<string, Postings>();
  const likeness = new Float64Array(groups.length);
  return [...groups.entries()].reverse().flatMap(([index, group]) => {
    const met: number[] = [];
    const post = (weight: number, term: string): void => {
      const { indexes, weights } = remember(postingsOf, term, () => ({ indexes: [], weights: [] }));
      for (let at = Math.max(0, indexes.length - REACH); at < indexes.length; at++) {
        const other = indexes[at] as number;
        if (likeness[other] === 0) met.push(other);
        likeness[other] = (likeness[other] as number) + weight * (weights[at] as number);
      }
      indexes.push(index);
      weights.push(weight);
    };
    group.meaning.forEach(post);
    for (const fix of group.fixes) post(1, fix);

    const share = (other: number): number =>
      (likeness[other] as number) / likenessNeeded(group, groups[other] as Group);
    const best = met.filter((other) => share(other) >= SHARE_OF_NEEDED).sort((a, b) => share(b) - share(a) || a - b);
    for (const other of met) likeness[other] = 0;
    return best.slice(0, CANDIDATES_EACH).map((other): [number, number] => [index, other]);
  });
}
