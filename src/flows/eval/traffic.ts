import { sum } from "../../base/collections.ts";
import type { ProgressEvent, Stage } from "../../finding/progress.ts";

/** HTTP requests, the bytes of their bodies, and how many were waited for one after another. Null when not known. */
export type Traffic = Readonly<{ requests: number | null; rounds: number | null; bytes: number | null }>;

/** The calls of one stage run side by side, so a stage takes as many rounds as its longest call. */
export function trafficOf(events: readonly ProgressEvent[]): Traffic {
  const calls = events.filter((event) => event.type === "call-ended");
  // An agent or a program makes its requests out of Quorum's sight.
  if (calls.some(({ requests }) => requests === 0)) return { requests: null, rounds: null, bytes: null };
  const roundsOf = (stage: Stage): number =>
    Math.max(0, ...calls.map((call) => (call.stage === stage ? call.requests : 0)));
  return {
    requests: sum(calls.map(({ requests }) => requests)),
    // The caller check runs beside the planner and the review.
    rounds: Math.max(roundsOf("plan") + roundsOf("review"), roundsOf("callers")) + roundsOf("cross-check"),
    bytes: sum(calls.map(({ bytes }) => bytes)),
  };
}
