import type { Finding } from "../../report/report.ts";
import { findingId } from "../finding.ts";
import { joinFindings } from "./join.ts";
import { byImportance, byPlace } from "./order.ts";
import { isSameProblem } from "./same-problem.ts";

export { byImportance, joinFindings };

/** Joins findings that describe the same problem. `doubtful` pairs are among the returned findings. */
export function merge(findings: readonly Finding[]): { findings: Finding[]; doubtful: [Finding, Finding][] } {
  const groups: Finding[][] = [];
  for (const finding of findings.toSorted(byPlace)) {
    const group = groups.find((members) => members.every((member) => belongTogether(member, finding)));
    if (group) group.push(finding);
    else groups.push([finding]);
  }
  return { findings: withUniqueIds(groups.map(joinFindings).sort(byPlace)).sort(byImportance), doubtful: [] };
}

const belongTogether = (a: Finding, b: Finding): boolean =>
  a.file === b.file &&
  Math.abs((a.line ?? 0) - (b.line ?? 0)) <= 5 &&
  (a.sources[0]?.reviewer !== b.sources[0]?.reviewer || a.sources[0]?.lens !== b.sources[0]?.lens) &&
  isSameProblem(a, b);

/** The same mistake twice in a file has the same quote and title, so the later one counts its occurrence. */
function withUniqueIds(findings: readonly Finding[]): Finding[] {
  const taken = new Set<string>();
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
