import { unique } from "../../base/collections.ts";
import { withUniqueIds } from "../../finding/identity/identity.ts";
import { createReader } from "../../finding/meaning/meaning.ts";
import { byImportance, byPlace } from "../../finding/order.ts";
import type { Finding } from "../../finding/report.ts";
import { candidatePairs } from "./candidates.ts";
import { absorb, DOUBT, distanceOf, type Group, groupOf, marginOf } from "./group.ts";
import { joinFindings } from "./join.ts";

const MAX_DOUBTFUL = 8;

type Link = Readonly<{ a: number; b: number; margin: number; rank: number }>;

/**
 * Joins the findings that describe the same problem, whatever their order. The result is sorted by importance.
 * `doubtful` holds pairs of its findings that nearly were joined, closest first; no finding is in two of them.
 */
export function merge(findings: readonly Finding[]): { findings: Finding[]; doubtful: [Finding, Finding][] } {
  if (findings.length < 2) return { findings: [...findings], doubtful: [] };
  const meaningOf = createReader();
  // Words match best in English, but only if every finding has them: the built-in checks write nothing else.
  const isInEnglish = findings.every(({ english, support }) => english || support === "checked");
  const groupAt = findings.toSorted(byPlace).map((finding) => {
    const account = (isInEnglish && finding.english) || finding;
    return groupOf(finding, meaningOf(account), meaningOf({ title: finding.quote ?? "", description: "" }, account));
  });
  const links = weigh(candidatePairs(groupAt), groupAt);
  joinGroups(links, groupAt);

  const groups = unique(groupAt);
  const joined = withUniqueIds(groups.map((group) => joinFindings(group.members.map(({ finding }) => finding))));
  const findingOf = new Map(groups.map((group, index) => [group, joined[index]]));
  const doubtful = doubtfulPairs(links, groupAt).map((pair) => pair.map((group) => findingOf.get(group)));
  return { findings: joined.sort(byImportance), doubtful: doubtful as [Finding, Finding][] };
}

/** The pairs that are at least doubtful, best first. */
const weigh = (pairs: readonly [number, number][], groupAt: readonly Group[]): Link[] =>
  pairs
    .map(([a, b]) => {
      const pair = [groupAt[a], groupAt[b]] as [Group, Group];
      const margin = marginOf(...pair);
      return { a, b, margin, rank: margin - distanceOf(...pair) };
    })
    .filter(({ margin }) => margin >= -DOUBT)
    .sort((x, y) => y.rank - x.rank || x.a - y.a || x.b - y.b);

/** A link joins two groups only if they are alike as wholes, so that one vague finding cannot bridge two problems. */
function joinGroups(links: readonly Link[], groupAt: Group[]): void {
  const indexesOf = new Map(groupAt.map((group, index) => [group, [index]]));
  for (const link of links.filter(({ margin }) => margin >= 0)) {
    const [a, b] = [groupAt[link.a], groupAt[link.b]] as [Group, Group];
    if (a === b || marginOf(a, b) < 0) continue;
    const [larger, smaller] = a.members.length >= b.members.length ? [a, b] : [b, a];
    absorb(larger, smaller);
    for (const index of indexesOf.get(smaller) ?? []) {
      groupAt[index] = larger;
      indexesOf.get(larger)?.push(index);
    }
  }
}

function doubtfulPairs(links: readonly Link[], groupAt: readonly Group[]): [Group, Group][] {
  const pairs: [Group, Group][] = [];
  const taken = new Set<Group>();
  for (const link of links) {
    const [a, b] = [groupAt[link.a], groupAt[link.b]] as [Group, Group];
    if (a === b || taken.has(a) || taken.has(b) || marginOf(a, b) < -DOUBT) continue;
    taken.add(a).add(b);
    if (pairs.push([a, b]) === MAX_DOUBTFUL) break;
  }
  return pairs;
}
