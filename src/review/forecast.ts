import { sum, unique } from "../base/collections.ts";
import type { Forecast } from "../finding/forecast.ts";
import { changedLinesOf } from "../git/change/file-diff.ts";
import { type Call, tokensOf } from "./calls/call.ts";
import type { Panelist } from "./calls/panelist.ts";
import { coverageOf } from "./coverage.ts";
import { type Evidence, listEvidence } from "./gather/evidence.ts";
import type { Batch } from "./panel/batches.ts";
import { prepareCallerCheck, sitesLeftOver } from "./panel/caller-check.ts";
import { assign, callOf, pathsOf, rulesIn } from "./panel/panel.ts";
import { planCall } from "./panel/plan.ts";
import { MOST_PROVED, MOST_TRIES } from "./prove/limits.ts";
import type { ReviewRequest } from "./request.ts";
import { withSession } from "./session.ts";

/** A reply with some reasoning and a finding or two. */
const LIKELY_OUTPUT_TOKENS = 1500;

/** How many there are depends on the findings. Each takes its tries and one second look. */
const PROOF_CALLS = `Proofs would add up to ${MOST_PROVED * (MOST_TRIES + 1)} calls, which are not counted here: ${MOST_TRIES + 1} for each of ${MOST_PROVED} findings at most. They also send a neighbouring test, the manifests' test settings and the new test's output.`;

type Work = Readonly<{ panelist: Panelist; toSend: readonly Call<object>[]; total: number }>;

/** Builds the first round of calls as a review would, and sends none. */
export function forecastReview(request: ReviewRequest): Promise<Forecast> {
  return withSession(request, async (session) => {
    const assignments = assign(session);
    const [first] = session.panelists;
    const callerCheck = first && (await prepareCallerCheck(session, await sitesLeftOver(session, assignments), first));
    const extras = [await planCall(session, assignments), callerCheck?.call].filter((call) => call !== undefined);
    const usable = session.panelists.filter(({ reviewer }) => reviewer.unusableBecause === undefined);
    const workOf = async (panelist: Panelist): Promise<Work> => {
      const own = assignments
        .filter((assignment) => assignment.panelist === panelist)
        .map((assignment) => callOf(session, assignment));
      const calls = panelist === first ? [...own, ...extras] : own;
      const isCached = await Promise.all(calls.map(panelist.isCached));
      return { panelist, toSend: calls.filter((_, index) => !isCached[index]), total: calls.length };
    };
    const work = await Promise.all(usable.map(workOf));
    const reviewers = work.map(forecastFor);
    const batches = unique(assignments.filter(({ panelist }) => panelist === first).map(({ batch }) => batch));
    // Another reviewer may have more room, or other batches, and this must list all that would leave the machine.
    const evidenceAbout = (batch: Batch): Evidence =>
      assignments
        .filter(
          (other) =>
            other.batch === batch ||
            (other.panelist !== first && pathsOf(other.batch).some((path) => pathsOf(batch).includes(path))),
        )
        .flatMap(({ evidence }) => evidence);
    const callerFiles = unique(callerCheck?.sites.map((site) => site.file) ?? []);
    const used = rulesIn(session, assignments);
    const ofCap = capNotices(work, reviewers, request.config.settings.maxCost);
    return {
      schemaVersion: 1,
      dryRun: true,
      batches: batches.map((batch) => ({
        files: pathsOf(batch),
        changedLines: sum(batch.map((piece) => changedLinesOf(piece.edits))),
        evidence: listEvidence(batch, evidenceAbout(batch)),
      })),
      reviewers,
      ...(ofCap.length > 0 && { overCap: true }),
      rules: used.rules,
      notReviewed: coverageOf(session, []).notReviewed,
      notices: [
        ...session.notices,
        ...used.notices,
        ...(callerFiles.length ? [`${first?.seat.name} would also see call sites in ${callerFiles.join(", ")}.`] : []),
        ...session.panelists.flatMap(({ seat, reviewer: { unusableBecause } }) =>
          unusableBecause === undefined ? [] : `${seat.name} would fail: ${unusableBecause}`,
        ),
        ...(request.config.settings.prove && usable.length > 0 ? [PROOF_CALLS] : []),
        ...ofCap,
      ],
    };
  });
}

function capNotices(work: readonly Work[], reviewers: Forecast["reviewers"], cap: number = Infinity): string[] {
  const leastCaps = work.flatMap(({ panelist, toSend }) => toSend.map(panelist.leastCap));
  const likely = sum(reviewers.map((reviewer) => reviewer.costUsd ?? 0));
  const largest = Math.max(0, ...leastCaps);
  if (largest <= cap && (likely <= cap || leastCaps.length === 1)) return [];
  const outcome = leastCaps.every((least) => least > cap)
    ? "no call would be made"
    : "some files would be listed, not reviewed";
  const enough = leastCaps.length === 1 ? largest : Math.ceil(100 * (likely + largest)) / 100;
  return [`Under the cost cap of $${cap}, ${outcome}. All of it would likely fit under $${enough}.`];
}

function forecastFor({ panelist, toSend, total }: Work): Forecast["reviewers"][number] {
  const sizes = toSend.map(tokensOf);
  const costs = sizes.map((tokens) => panelist.reviewer.priceOf(tokens, LIKELY_OUTPUT_TOKENS));
  return {
    name: panelist.seat.name,
    calls: sizes.length,
    cachedCalls: total - sizes.length,
    inputTokens: sum(sizes),
    costUsd: costs.every((cost) => cost !== null) ? sum(costs) : null,
  };
}
