import { sum, unique } from "../../base/collections.ts";
import type { Stage } from "../../finding/progress.ts";
import type { ReviewerRecord } from "../../finding/report.ts";
import type { Usage } from "../../reviewers/reviewer.ts";
import type { CallFailure } from "./call.ts";

/** What became of one call. One that the cache answered, or that was never made, has no `spent`. */
export type CallRecord = Readonly<{
  stage: Stage;
  failure?: CallFailure | undefined;
  spent?: Usage & Readonly<{ startedAt: number; endedAt: number }>;
}>;

const STAGE_NAMES: Record<Stage, string> = {
  plan: "The planner",
  review: "A part of its review",
  callers: "The caller check",
  "cross-check": "The cross-check",
  proof: "A call for a proof",
};

function judge(calls: readonly CallRecord[]): Pick<ReviewerRecord, "status" | "reason"> {
  const reviews = calls.filter((entry) => entry.stage === "review");
  const decisive = reviews.length > 0 ? reviews : calls;
  const failures = calls.flatMap(({ stage, failure }) => (failure ? [{ stage, ...failure }] : []));
  if (decisive.some((entry) => !entry.failure)) {
    // A batch that was too long has been split and sent again; coverage tells if that did not help.
    const real = failures.filter(({ kind }) => kind === "call" || kind === "fatal");
    return {
      status: "ok",
      reason: unique(real.map(({ stage, reason }) => `${STAGE_NAMES[stage]} failed: ${reason}`))[0] ?? null,
    };
  }
  const last = (decisive.findLast(({ failure }) => failure?.kind !== "over-budget") ?? decisive[0])?.failure;
  return last ? { status: "failed", reason: last.reason } : { status: "skipped", reason: "There was nothing to send." };
}

export function recordOf(name: string, calls: readonly CallRecord[]): ReviewerRecord {
  const made = calls.flatMap((entry) => entry.spent ?? []);
  const costs = made.map((call) => call.costUsd);
  return {
    name,
    ...judge(calls),
    calls: made.length,
    cachedCalls: calls.filter((entry) => !entry.spent && !entry.failure).length,
    inputTokens: sum(made.map((call) => call.inputTokens)),
    outputTokens: sum(made.map((call) => call.outputTokens)),
    costUsd: costs.every((cost) => cost !== null) ? Number(sum(costs).toFixed(6)) : null,
    ms: made.length
      ? Math.round(Math.max(...made.map((call) => call.endedAt)) - Math.min(...made.map((call) => call.startedAt)))
      : 0,
  };
}
