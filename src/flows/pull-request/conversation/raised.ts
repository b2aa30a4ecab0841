import { isRewording } from "../../../finding/identity/rewording.ts";
import type { PullRequest, Thread } from "../../../hosts/host.ts";
import { askIfRaised } from "../../../review/answer/raised.ts";
import type { Tracked } from "../../tracking/tracked.ts";
import { hasWriteAccess } from "../access.ts";
import type { Consultant } from "../reviewers.ts";
import { isByPerson, parseCommand } from "./messages.ts";

const NEARBY_LINES = 5;
const MOST_PAIRS = 20;

function isNear({ file, line, endLine }: Tracked, { place }: Thread): boolean {
  if (place?.path !== file || line === null) return false;
  return (
    place.line === undefined || (place.line >= line - NEARBY_LINES && place.line <= (endLine ?? line) + NEARBY_LINES)
  );
}

/**
 * The new findings whose problem a person has raised in an open thread. They get no comment of their own, but stay open
 * and stand in the summary, so a wrong match hides nothing.
 */
export async function findRaised(
  pull: PullRequest,
  threads: readonly Thread[],
  fresh: readonly Tracked[],
  consultant: Consultant,
): Promise<Set<Tracked>> {
  const open = threads.filter((thread) => isByPerson(thread) && !thread.isResolved && !parseCommand(thread.body));
  const raised = new Set<Tracked>();
  const doubtful: { finding: Tracked; comment: string }[] = [];
  for (const finding of fresh.filter(({ severity }) => severity !== "info")) {
    const near = open.filter((thread) => isNear(finding, thread));
    const saysSame = ({ body, place }: Thread): boolean =>
      place?.line !== undefined && isRewording(finding, { ...finding, title: body.slice(0, 2000), description: "" });
    if (near.some(saysSame)) raised.add(finding);
    // A check's finding may quote a file that no model may see, and a stranger's comment spends nothing.
    else if (finding.support !== "checked") {
      for (const { author, body } of near)
        if (await hasWriteAccess(pull, author)) doubtful.push({ finding, comment: body });
    }
  }
  const pairs = doubtful.slice(0, MOST_PAIRS);
  if (pairs.length === 0) return raised;
  const outcome = await consultant.ask((request) => askIfRaised(request, pairs));
  const judged = pairs.filter((_, index) => "reply" in outcome && outcome.reply[index]);
  return new Set([...raised, ...judged.map(({ finding }) => finding)]);
}
