import { countOf } from "../../base/text/text.ts";
import { droppedAs } from "../../finding/finding.ts";
import { type Finding, votersOf } from "../../finding/report.ts";
import type { KeptAndDropped } from "../ground/ground.ts";
import type { Session } from "../session.ts";

/** The reviewers that found it, and the one that confirmed it if that is another. */
function votesFor(finding: Finding): number {
  const voters = votersOf(finding);
  return voters.length + (finding.confirmedBy !== null && !voters.includes(finding.confirmedBy) ? 1 : 0);
}

/** What a built-in check proved needs no votes. */
export function applyMinVotes(findings: readonly Finding[], minVotes: number): KeptAndDropped {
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

type Needed = Readonly<{ votes: number; notices: string[] }>;

/** A vote that nobody was there to give is not held against a finding. */
export function votesWithin(minVotes: number, answered: number): Needed {
  const votes = Math.max(1, Math.min(minVotes, answered));
  const lowered = `Too few reviewers answered for min-votes ${minVotes}, so findings with ${countOf(votes, "vote")} stay.`;
  return { votes, notices: votes < minVotes && answered > 0 ? [lowered] : [] };
}

export const votesNeeded = ({ request, panelists }: Session): Needed =>
  votesWithin(
    request.config.settings.minVotes,
    panelists.filter((panelist) => panelist.record().status !== "failed").length,
  );
