import { sum } from "../base/collections.ts";
import { byImportance } from "../finding/order.ts";
import type { Finding, Report } from "../finding/report.ts";
import { changedLinesOf } from "../git/change/file-diff.ts";
import { runChecks } from "./checks/checks.ts";
import { coverageOf, statusOf } from "./coverage.ts";
import { crossCheck } from "./cross-check/cross-check.ts";
import { applyRules } from "./gather/rules/rule-use.ts";
import { impactNotices } from "./gather/trace-impact.ts";
import { checkFixes } from "./ground/check-fixes.ts";
import { ground, groundingNotices } from "./ground/ground.ts";
import { merge } from "./merge/merge.ts";
import { applyMinSeverity } from "./merge/min-severity.ts";
import { dropDismissed, recognise } from "./merge/recognise.ts";
import { joinBrokenCallers } from "./merge/root-causes.ts";
import { withTeamDismissals } from "./merge/team-dismissals.ts";
import { applyMinVotes, votesNeeded } from "./merge/votes.ts";
import { checkCallers, sampleNotices, sitesLeftOver } from "./panel/caller-check.ts";
import { assign, rulesIn, runPanel } from "./panel/panel.ts";
import { plan } from "./panel/plan.ts";
import type { ReviewRequest } from "./request.ts";
import { pastLimitOf } from "./select/line-limit.ts";
import { type Session, withSession } from "./session.ts";

/**
 *     select → gather → plan → ┬ panel           ┬ → ground → merge → cross-check → [prove] → Report
 *                              ├ caller check    ┤
 *                              └ built-in checks ┘
 *
 * A reviewer that fails adds to `coverage` and `reviewers`; the rest goes on.
 */
export async function runReview(request: ReviewRequest): Promise<Report> {
  const startedAt = performance.now();
  const report = await withSession(await withTeamDismissals(request), runStages);
  return {
    ...report,
    ...(request.choseChecks && { choseChecks: true }),
    ...(request.change.spec?.kind === "whole" && { isWhole: true }),
    ms: Math.round(performance.now() - startedAt),
  };
}

async function runStages(session: Session): Promise<Omit<Report, "ms">> {
  announce(session);
  const assignments = assign(session);
  const planning = plan(session, assignments);
  const [impact, { summary }, panel, callers, proven] = await Promise.all([
    session.impact,
    planning,
    planning.then(({ focus }) => runPanel(session, assignments, focus)),
    sitesLeftOver(session, assignments).then((sites) => checkCallers(session, sites)),
    runChecks(session),
  ]);

  const shed = await checkCallers(session, panel.shed);

  const claimLists = [panel, callers, shed].flatMap((stage) => stage.claimLists);
  const grounded = await ground(session, claimLists);
  const merged = merge([
    ...(await checkFixes(session, applyRules(grounded.findings, session.briefing.rules))),
    ...proven,
  ]);
  const byCause = await joinBrokenCallers(session, merged.findings, impact.breaks);
  const { findings, doubtful } = await recognise(
    session.request,
    { findings: byCause, doubtful: merged.doubtful.filter((pair) => pair.every((one) => byCause.includes(one))) },
    claimLists,
  );
  const wanted = dropDismissed(session.request, findings);
  const checked = await crossCheck(session, wanted.findings, doubtful, impact.symbols);
  // The cross-check may have found one to be a rewording of a dismissed finding.
  const stillWanted = dropDismissed(session.request, checked.findings);
  const needed = votesNeeded(session);
  const voted = applyMinVotes(await proveIfAsked(session, stillWanted.findings), needed.votes);
  const shown = applyMinSeverity(voted.findings, session.request.config.settings);
  const used = rulesIn(session, assignments);

  const reviewers = session.panelists.map((panelist) => panelist.record());
  const gaps = [panel, callers, shed].flatMap((stage) => stage.notReviewed);
  const coverage = coverageOf(session, gaps);
  return {
    schemaVersion: 1,
    ...statusOf(session, coverage, reviewers, shown.findings.length > 0),
    summary: summary || panel.summary,
    findings: shown.findings.toSorted(byImportance),
    dropped: [grounded, wanted, checked, stillWanted, voted, shown].flatMap((stage) => stage.dropped),
    reviewers,
    coverage,
    ...pastLimitOf(session, gaps),
    symbols: impact.symbols
      .filter((symbol) => symbol.callers.length > 0)
      .map(({ before: _before, after: _after, ...symbol }) => symbol),
    rules: used.rules,
    notices: [
      ...session.notices,
      ...used.notices,
      ...(await sampleNotices(
        session,
        [panel, callers, shed].flatMap((stage) => stage.read),
      )),
      ...groundingNotices(grounded),
      ...needed.notices,
      ...impactNotices(impact),
    ],
    changedLines: session.request.skip?.cause === "by-design" ? 0 : session.selection.changedLines,
  };
}

/** A commit never waits for proofs. */
async function proveIfAsked(session: Session, findings: readonly Finding[]): Promise<readonly Finding[]> {
  const { settings, door } = session.request.config;
  if (!settings.prove || door === "gate") return findings;
  return (await import("./prove/prove.ts")).prove(session.request, session, findings);
}

function announce({ request, panelists, toSend }: Session): void {
  if (toSend.length === 0) return;
  request.onProgress?.({
    type: "start",
    reviewers: panelists.map(({ seat }) => seat.name),
    files: toSend.length,
    ...(request.change.spec?.kind === "whole" && { isWhole: true }),
    changedLines: sum(toSend.map((diff) => changedLinesOf(diff.edits))),
  });
}
