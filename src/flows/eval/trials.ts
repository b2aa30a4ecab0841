import type { ProgressEvent } from "../../finding/progress.ts";
import { CHECKS, type Finding, type Report } from "../../finding/report.ts";
import type { Change } from "../../git/change/change.ts";
import { reviewerWarnings } from "../../render/verdict.ts";
import { applyMinVotes } from "../../review/merge/votes.ts";
import { runReview } from "../../review/review.ts";
import type { Seat } from "../../reviewers/reviewer.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { type Bill, billFor, FREE, oneAfterAnother, together, UNKNOWN } from "./bills.ts";
import { trafficOf } from "./traffic.ts";

/** One way to run Quorum: a row of the result. */
export type Setup = Readonly<{ reviewers: readonly string[]; minVotes: number; crossCheck: boolean }>;

/** What one setup made of one change. */
export type Trial = Readonly<{
  setup: Setup;
  findings: readonly Finding[];
  /** False if the review failed, or left out a file that needed one. */
  isWhole: boolean;
  isValid: boolean;
  warnings: readonly string[];
  bill: Bill;
}>;

export type OpenCase = Readonly<{ change: Change; config: Configuration; folder: string }>;
type Run = Readonly<{ report: Report; bill: Bill }>;

/**
 * Reviews a change with each reviewer alone, then with all, each without and with the cross-check. Every run after a
 * reviewer's first finds its reply in the cache, so only the cross-checks are paid for on top.
 */
export async function runTrials(openCase: OpenCase, seats: readonly Seat[]): Promise<Trial[]> {
  if (seats.length === 0) {
    return [trialOf({ reviewers: [CHECKS], minVotes: 1, crossCheck: false }, await review(openCase, [], false))];
  }
  const alone = await Promise.all(seats.map(async (seat) => ({ seat, ...(await review(openCase, [seat], false)) })));
  const lineUps = [...alone.map((run) => [run]), ...(seats.length > 1 ? [alone] : [])];
  return (await Promise.all(lineUps.map((members) => runLineUp(openCase, members)))).flat();
}

async function runLineUp(openCase: OpenCase, members: readonly (Run & { seat: Seat })[]): Promise<Trial[]> {
  // A failure is never cached, so asking that reviewer again would be paid for again.
  const working = members.filter(({ report }) => report.status !== "failed");
  const seats = working.map(({ seat }) => seat);
  const paid = {
    report: (working[0] ?? members[0])?.report as Report,
    bill: together(members.map(({ bill }) => bill)),
  };
  const plain = seats.length > 1 ? await review(openCase, seats, false, paid) : paid;
  const wantsCheck = openCase.config.settings.crossCheck;
  const checked = wantsCheck && seats.length > 0 ? await review(openCase, seats, true, plain) : plain;

  const reviewers = members.map(({ seat }) => seat.name);
  return members.flatMap((_, index) => {
    const minVotes = index + 1;
    // A confirmation is one vote, so a real review that needs three makes no cross-check.
    const withCheck = trialOf({ reviewers, minVotes, crossCheck: true }, minVotes <= 2 ? checked : plain);
    return [trialOf({ reviewers, minVotes, crossCheck: false }, plain), ...(wantsCheck ? [withCheck] : [])];
  });
}

/** `earlier` is the run whose replies this one builds on. */
async function review(openCase: OpenCase, seats: readonly Seat[], crossCheck: boolean, earlier?: Run): Promise<Run> {
  const { change, config, folder } = openCase;
  const settings = { ...config.settings, crossCheck, minVotes: 1, cache: true };
  const events: ProgressEvent[] = [];
  const onProgress = (event: ProgressEvent): void => void events.push(event);
  const report = await runReview({ change, seats, config: { ...config, settings }, onProgress });
  const { effort, lens, prompt, promptFile, contextFile, explore, impact, plan } = settings;
  const key = [
    [change.before, change.after, seats.map(({ name }) => name), crossCheck],
    [effort, lens, prompt, promptFile, contextFile, explore, impact, plan],
    earlier?.report.findings.map(({ id }) => id),
  ];
  const own = await billFor(report, trafficOf(events), folder, key);
  if (earlier) return { report, bill: oneAfterAnother([earlier.bill, own ?? FREE]) };
  return { report, bill: own ?? (report.reviewers.some(({ cachedCalls }) => cachedCalls > 0) ? UNKNOWN : FREE) };
}

const trialOf = (setup: Setup, { report, bill }: Run): Trial => ({
  setup,
  findings: applyMinVotes(report.findings, setup.minVotes).findings,
  isWhole: report.status !== "failed" && report.status !== "partial",
  isValid: report.status !== "failed",
  warnings: [...reviewerWarnings(report), ...report.notices],
  bill,
});
