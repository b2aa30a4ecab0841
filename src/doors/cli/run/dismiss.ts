import { QuorumError } from "../../../base/errors.ts";
import { TEAM_FILE } from "../../../finding/dismissals/team-dismissal.ts";
import type { DismissedFinding } from "../../../finding/identity/follow.ts";
import { dismissFindings, undoDismissals } from "../../../flows/local/dismiss.ts";
import { dismissForTeam, undoForTeam } from "../../../flows/local/dismiss-for-team.ts";
import { loadDismissals } from "../../../flows/local/store/dismissals.ts";
import { loadTeamDismissals } from "../../../flows/local/store/team-dismissals.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { nameFinding } from "../../../render/terminal/paths.ts";
import { writeLines } from "../terminal/lines.ts";

type Flags = Readonly<{ reason?: string; team?: boolean; list?: boolean; undo?: boolean }>;

export async function runDismiss(ids: readonly string[], { reason, team = false, list, undo }: Flags): Promise<void> {
  if (Boolean(list) === ids.length > 0)
    throw new QuorumError("`quorum dismiss` takes either ids or --list.", "A finding's id is in the review.");
  const repo = await openRepository(process.cwd(), process.env);
  if (list) return writeLines(await listAll(repo, team));
  if (undo) return writeLines(await takeBack(repo, ids, team));
  return writeLines(await (team ? forTeam : forClone)(repo, ids, reason));
}

const nameOf = (repo: Repository, entry: DismissedFinding): string =>
  nameFinding(repo.prefix, { ...entry, line: null });

const idsOf = (entries: readonly DismissedFinding[]): string => entries.map(({ id }) => id).join(" ");

async function forClone(repo: Repository, ids: readonly string[], reason: string | undefined): Promise<string[]> {
  const { findings, stillBlocks } = await dismissFindings(repo, ids, reason);
  return [
    ...findings.map((finding) => `Dismissed: ${nameFinding(repo.prefix, finding)}`),
    ...(stillBlocks ? ["The commit gate still blocks on it: repeat this with --reason."] : []),
    `To take that back: quorum dismiss --undo ${idsOf(findings)}`,
  ];
}

async function forTeam(repo: Repository, ids: readonly string[], reason: string | undefined): Promise<string[]> {
  const { entries, isIgnored } = await dismissForTeam(repo, ids, reason);
  return [
    ...entries.map((entry) => `Written to ${TEAM_FILE}: ${nameOf(repo, entry)}`),
    "Commit .quorum/. It holds for changes that build on that commit: for --branch and pull requests, once it is merged.",
    `To silence it in this clone now: quorum dismiss ${idsOf(entries)} --reason "…"`,
    ...(isIgnored ? ["Git ignores that file: take it out of .gitignore, or add it with `git add -f`."] : []),
    `To take that back: quorum dismiss --undo --team ${idsOf(entries)}`,
  ];
}

async function takeBack(repo: Repository, ids: readonly string[], isTeam: boolean): Promise<string[]> {
  const undone = (entry: DismissedFinding): string => `No longer dismissed: ${nameOf(repo, entry)}`;
  if (isTeam) return [...(await undoForTeam(repo, ids)).map(undone), `Commit ${TEAM_FILE} to pass that on.`];
  const shared = (await loadTeamDismissals(repo).catch(() => [])).filter((entry) =>
    ids.some((id) => id.trim() && entry.id.startsWith(id.trim().toLowerCase())),
  );
  const advice = `${TEAM_FILE} dismisses it for the team: quorum dismiss --undo --team ${idsOf(shared)}`;
  const entries = await undoDismissals(repo, ids).catch((error) => {
    throw error instanceof QuorumError && shared.length > 0 ? new QuorumError(error.problem, advice) : error;
  });
  return shared.length > 0 ? ["No longer dismissed in this clone alone.", advice] : entries.map(undone);
}

async function listAll(repo: Repository, isTeam: boolean): Promise<string[]> {
  const [own, shared] = await Promise.all([isTeam ? [] : loadDismissals(repo), loadTeamDismissals(repo)]);
  const describe = (how: string) => (entry: DismissedFinding & { dismissedAt: string }) => [
    nameOf(repo, entry),
    `  ${how} on ${entry.dismissedAt.slice(0, 10)}${entry.reason ? `: ${entry.reason}` : ""}`,
  ];
  const lines = [...own.flatMap(describe("dismissed")), ...shared.flatMap(describe("dismissed for the team"))];
  return lines.length > 0 ? lines : [`Nothing is dismissed ${isTeam ? "for the team" : "in this repository"}.`];
}
