import { unique } from "../../base/collections.ts";
import { type Followed, followFindings } from "../../finding/identity/follow.ts";
import { identify } from "../../finding/identity/identity.ts";
import type { Change } from "../../git/change/change.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import { teamDismissalsOf } from "../../review/merge/team-dismissals.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { isOpen, type Tracked } from "./tracked.ts";

/** Closes the open findings that the team's file has come to dismiss, and opens those that it no longer does. */
export async function applyTeamDismissals<Each extends Tracked>(
  change: Change,
  config: Configuration,
  known: readonly Followed<Each>[],
): Promise<Followed<Each>[]> {
  const isAtStake = ({ finding }: Followed<Each>): boolean => isOpen(finding) || finding.isTeamDismissed === true;
  const present = known.filter((old) => isAtStake(old) && old.code !== "gone").map(({ finding }) => finding);
  if (present.length === 0) return [...known];
  const { entries } = await teamDismissalsOf(change, config);
  const followed = await followFindings(codeAfter(change), entries, unique(present.flatMap(({ file }) => file ?? [])));
  const { findings } = identify(present, followed, () => false);
  const dismissed = present.filter((_, index) => entries.some(({ id }) => id === findings[index]?.id));
  return known.map((old) => {
    const { finding } = old;
    if (dismissed.includes(finding))
      return { ...old, finding: { ...finding, state: "dismissed", isTeamDismissed: true } };
    const isBack = finding.isTeamDismissed && present.includes(finding);
    return isBack ? { ...old, finding: { ...finding, state: "open", isTeamDismissed: undefined } } : old;
  });
}
