import { changedLinesOf } from "../change/file-diff.ts";
import { sum, unique } from "../collections.ts";
import type { Forecast } from "../report/forecast.ts";
import { estimateTokens } from "../reviewers/reviewer.ts";
import { prepareCallerCheck } from "./caller-check.ts";
import type { Call } from "./calls/call.ts";
import type { Panelist } from "./calls/panelist.ts";
import { coverageOf } from "./coverage.ts";
import { assign, callOf, pathsOf } from "./panel.ts";
import { planCall } from "./plan.ts";
import type { ReviewRequest } from "./request.ts";
import { withSession } from "./session.ts";
import { traceImpact } from "./trace-impact.ts";

/** A reply with some reasoning and a finding or two. */
const LIKELY_OUTPUT_TOKENS = 1500;

/** Builds the first round of calls as a review would, and sends none. */
export function forecastReview(request: ReviewRequest): Promise<Forecast> {
  return withSession(request, async (session) => {
    const assignments = assign(session);
    const [first] = session.panelists;
    const tracing = traceImpact(session);
    const callerCheck = first && (await prepareCallerCheck(session, await tracing, first));
    const extras = [await planCall(session, assignments, tracing), callerCheck?.call].filter(
      (call) => call !== undefined,
    );
    const reviewers = session.panelists.map((panelist) => {
      const own = assignments
        .filter((assignment) => assignment.panelist === panelist)
        .map((assignment) => callOf(session, assignment));
      return forecastFor(panelist, panelist === first ? [...own, ...extras] : own);
    });
    const batches = unique(assignments.filter(({ panelist }) => panelist === first).map(({ batch }) => batch));
    const callerFiles = unique(callerCheck?.sites.map((site) => site.file) ?? []);
    const { maxCost = Infinity } = request.config.settings;
    const isOverCap = sum(reviewers.map((reviewer) => reviewer.costUsd ?? 0)) > maxCost;
    await tracing;
    return {
      schemaVersion: 1,
      dryRun: true,
      batches: batches.map((batch) => ({
        files: pathsOf(batch),
        changedLines: sum(batch.map((piece) => changedLinesOf(piece.edits))),
      })),
      reviewers,
      notReviewed: coverageOf(session, []).notReviewed,
      notices: [
        ...session.notices,
        ...(callerFiles.length ? [`${first?.seat.name} would also see call sites in ${callerFiles.join(", ")}.`] : []),
        ...(isOverCap
          ? [`This is more than the cost cap of $${maxCost}: the least risky files would be listed, not reviewed.`]
          : []),
      ],
    };
  });
}

function forecastFor(panelist: Panelist, calls: readonly Call<object>[]): Forecast["reviewers"][number] {
  const sizes = calls
    .filter((call) => !panelist.isCached(call))
    .map((call) => estimateTokens(call.instructions + call.prompt + (call.hints ?? "")));
  const costs = sizes.map((tokens) => panelist.reviewer.priceOf(tokens, LIKELY_OUTPUT_TOKENS));
  return {
    name: panelist.seat.name,
    calls: sizes.length,
    cachedCalls: calls.length - sizes.length,
    inputTokens: sum(sizes),
    costUsd: costs.every((cost) => cost !== null) ? sum(costs) : null,
  };
}
