import { QuorumError } from "../../base/errors.ts";
import { TEAM_FILE, type TeamDismissal } from "../../finding/dismissals/team-dismissal.ts";
import type { Change } from "../../git/change/change.ts";
import { readFiles } from "../../git/read-tree.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import type { ReviewRequest } from "../request.ts";

type TeamDismissals = Readonly<{ entries: readonly TeamDismissal[]; notices: readonly string[] }>;

const NOT_YET = `A change cannot dismiss its own findings, so new entries in ${TEAM_FILE} hold only for changes that build on their commit. Until then, dismiss the finding without --team, or in its thread.`;

async function entriesIn(text: string | undefined): Promise<TeamDismissal[]> {
  if (text === undefined) return [];
  const { readTeamFile } = await import("../../finding/dismissals/read-team-file.ts");
  return readTeamFile(text).map(({ entry }) => entry);
}

/**
 * The team's dismissals that hold for a change: those committed in its base, so that it cannot dismiss its own findings.
 * What it does to the file can only bring findings back.
 */
export async function teamDismissalsOf(
  change: Pick<Change, "repo" | "before" | "after" | "spec">,
  { rulesTree }: Pick<Configuration, "rulesTree">,
): Promise<TeamDismissals> {
  const { repo, before, after, spec } = change;
  // The old side of these two kinds holds uncommitted work.
  const base = rulesTree ?? (spec?.kind === "unstaged" || spec?.kind === "whole" ? "HEAD" : before);
  const read = async (tree: string): Promise<string | undefined> =>
    (await readFiles(repo, tree, [TEAM_FILE])).get(TEAM_FILE);
  const ofBase = read(base);
  // A pull request's base may have moved on since it branched off.
  const [committed, old, now] = await Promise.all([
    ofBase,
    rulesTree && rulesTree !== before ? read(before) : ofBase,
    read(after),
  ]);
  try {
    const entries = await entriesIn(committed);
    if (old === now) return { entries, notices: [] };
    const [had, has] = [await entriesIn(old), await entriesIn(now)].map((all) => new Set(all.map(({ id }) => id)));
    const isAdding = [...(has ?? [])].some((id) => !entries.some((entry) => entry.id === id));
    return {
      entries: entries.filter(({ id }) => has?.has(id) || !had?.has(id)),
      notices: isAdding ? [NOT_YET] : [],
    };
  } catch (error) {
    if (!(error instanceof QuorumError)) throw error;
    return { entries: [], notices: [`None of the team's dismissals holds: ${error.message}`] };
  }
}

/** Every door's review comes through here. */
export async function withTeamDismissals(request: ReviewRequest): Promise<ReviewRequest> {
  const { change, config, dismissed = [], earlier = [] } = request;
  const { entries: all, notices } = await teamDismissalsOf(change, config);
  // The same mistake in two places of a file has one id if two reviews each saw one. The open one must not go with it.
  const entries = all.filter(({ id }) => !earlier.some((open) => open.id === id));
  return {
    ...request,
    dismissed: [...dismissed, ...entries.map((entry) => ({ ...entry, isTeam: true }))],
    config: { ...config, notices: [...config.notices, ...notices] },
  };
}
