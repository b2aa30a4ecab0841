import { countOf } from "../../base/text.ts";
import type { Session } from "../session.ts";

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
