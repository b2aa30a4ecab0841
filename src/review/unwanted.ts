import type { DroppedFinding, Finding } from "../report/report.ts";
import { countOf } from "../text.ts";
import { droppedAs } from "./finding.ts";
import type { Sifted } from "./ground.ts";
import { followRenames, isKnownAs } from "./known.ts";
import type { Session } from "./session.ts";

/** Drops what was dismissed, and in a second round what is a new trifle. */
export function dropUnwanted({ request, followUp }: Session, all: readonly Finding[]): Sifted {
  const dismissed = followRenames(request.dismissed ?? [], request.change.files);
  function objectionTo(finding: Finding): string | undefined {
    // A proof is silenced by its own id alone, never by a likeness.
    const isDismissed = dismissed.some((known) =>
      finding.support === "checked" ? known.id === finding.id : isKnownAs(finding, known),
    );
    if (isDismissed) return "dismissed earlier";
    return followUp.isLateTrifle(finding)
      ? "new in the second round, in a file that was not edited since the first"
      : undefined;
  }
  const findings: Finding[] = [];
  const dropped: DroppedFinding[] = [];
  for (const finding of all) {
    const objection = objectionTo(finding);
    if (objection) dropped.push(droppedAs(finding, objection));
    else findings.push(finding);
  }
  return { findings, dropped };
}

/** A vote that a failed reviewer could not give is not held against a finding. */
export function votesNeeded({ request, panelists }: Session): { votes: number; notices: string[] } {
  const { minVotes } = request.config.settings;
  const failed = panelists.filter((panelist) => panelist.record().status === "failed").length;
  const votes = failed > 0 ? Math.max(1, Math.min(minVotes, panelists.length - failed)) : minVotes;
  if (panelists.length > 0 && votes > panelists.length) {
    return {
      votes,
      notices: [
        `min-votes is ${minVotes}, but only ${countOf(panelists.length, "reviewer is", "reviewers are")} seated: no finding can reach it.`,
      ],
    };
  }
  return {
    votes,
    notices:
      votes < minVotes
        ? [`Too few reviewers answered for min-votes ${minVotes}, so findings with ${countOf(votes, "vote")} stay.`]
        : [],
  };
}
