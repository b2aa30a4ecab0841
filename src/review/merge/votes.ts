import { countOf } from "../../base/text.ts";
import { droppedAs } from "../../finding/finding.ts";
import { type DroppedFinding, type Finding, votersOf } from "../../finding/report.ts";

/** The reviewers that found it, and the one that confirmed it if that is another. */
function votesFor(finding: Finding): number {
  const voters = votersOf(finding);
  return voters.length + (finding.confirmedBy !== null && !voters.includes(finding.confirmedBy) ? 1 : 0);
}

/** What a built-in check proved needs no votes. */
export function applyMinVotes(
  findings: readonly Finding[],
  minVotes: number,
): { findings: Finding[]; dropped: DroppedFinding[] } {
  const stays = (finding: Finding): boolean => finding.support === "checked" || votesFor(finding) >= minVotes;
  return {
    findings: findings.filter(stays),
    dropped: findings
      .filter((finding) => !stays(finding))
      .map((finding) =>
        droppedAs(finding, "votes", `It has ${countOf(votesFor(finding), "vote")}, and min-votes is ${minVotes}.`),
      ),
  };
}
