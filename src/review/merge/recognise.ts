import { groupBy, unique } from "../../base/collections.ts";
import { oneLine } from "../../base/text/text.ts";
import { TEAM_FILE } from "../../finding/dismissals/team-dismissal.ts";
import { droppedAs } from "../../finding/finding.ts";
import {
  type DismissedFinding,
  followFindings,
  type KnownFinding,
  markFindings,
} from "../../finding/identity/follow.ts";
import { identify } from "../../finding/identity/identity.ts";
import type { Finding } from "../../finding/report.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import type { KeptAndDropped, ReviewerClaims } from "../ground/ground.ts";
import type { ReviewRequest } from "../request.ts";

/** A finding, and another that may be the same problem: one of this review, or an earlier one on the same lines. */
export type Pair = readonly [Finding, KnownFinding];

type Merged = Readonly<{ findings: readonly Finding[]; doubtful: readonly Pair[] }>;

/** Gives each finding that was raised or dismissed before its old id. */
export async function recognise(
  { change, earlier = [], dismissed = [] }: ReviewRequest,
  merged: Merged,
  claimLists: readonly ReviewerClaims[],
): Promise<Merged> {
  const { findings } = merged;
  if (findings.length === 0 || earlier.length + dismissed.length === 0) return merged;
  const code = codeAfter(change);
  const files = unique(findings.flatMap(({ file }) => file ?? []));
  const [marked, followed] = await Promise.all([
    markFindings(code, findings),
    followFindings(code, [...earlier, ...dismissed], files),
  ]);
  const claims = claimLists.flatMap(({ reviewer, claims }) => claims.map(({ claim }) => ({ reviewer, ...claim })));
  const byTitle = groupBy(claims, ({ reviewer, title }) => `${reviewer}\0${title}`);
  const namedBy = ({ sources }: Finding): string[] =>
    sources
      .flatMap(({ reviewer, title }) => byTitle.get(`${reviewer}\0${title}`) ?? [])
      .flatMap((claim) => claim.earlier ?? []);
  const open = new Set(earlier.map(({ id }) => id));
  const identified = identify(marked, followed, ({ id }) => open.has(id), namedBy);
  const renamed = new Map<KnownFinding, Finding>(
    findings.map((finding, index) => [finding, { ...finding, id: identified.findings[index]?.id ?? finding.id }]),
  );
  const known = new Set([...earlier, ...dismissed].map(({ id }) => id));
  const amongNew = merged.doubtful.map(([a, b]): Pair => [renamed.get(a) ?? a, renamed.get(b) ?? b]);
  return {
    findings: [...renamed.values()],
    // Joining a repeat with a new finding would take the id from one of them.
    doubtful: [...amongNew.filter((pair) => !pair.some(({ id }) => known.has(id))), ...identified.doubtful],
  };
}

/** Run after `recognise`, which gives a finding that was dismissed before its old id. */
export function dropDismissed({ dismissed = [] }: ReviewRequest, findings: readonly Finding[]): KeptAndDropped {
  const byId = new Map<string, DismissedFinding>(dismissed.map((entry) => [entry.id, entry]));
  const explain = (entry: DismissedFinding | undefined): string =>
    entry?.isTeam ? `dismissed in ${TEAM_FILE}: ${oneLine(entry.reason ?? "", 400)}` : "dismissed earlier";
  return {
    findings: findings.filter(({ id }) => !byId.has(id)),
    dropped: findings
      .filter(({ id }) => byId.has(id))
      .map((finding) => droppedAs(finding, "dismissed", explain(byId.get(finding.id)))),
  };
}
