import { sum } from "../../base/collections.ts";
import { CHECKS, type Report } from "../../finding/report.ts";
import type { Change } from "../../git/change/change.ts";
import type { Asked, Request } from "../../review/ask.ts";
import type { Outcome } from "../../review/calls/call.ts";
import type { ReviewRequest } from "../../review/request.ts";
import type { Seat } from "../../reviewers/reviewer.ts";
import type { Configuration } from "../../settings/load-settings.ts";

/** Runs the engine with the door's reviewers. */
export type Review = (request: Omit<ReviewRequest, "seats">) => Promise<Report>;

/** The door's reviewers. `withSeats` makes them ready to run, which on a runner may install an agent. */
export type Reviewers = Readonly<{
  seats: readonly Seat[];
  review: Review;
  withSeats: <T extends object>(use: (seats: readonly Seat[]) => Promise<T>) => Promise<T>;
}>;

/** Asks the questions of a run that are no part of its review. With the review, they share one cost cap. */
export type Consultant = Readonly<{
  /** The first reviewer that answers counts. The failure is a sentence. */
  ask: <T>(question: (request: Request) => Promise<Asked<Outcome<T>>>) => Promise<{ reply: T } | { failure: string }>;
  /** The settings, with the cost cap less what has been spent so far. */
  withCapLeft: () => Configuration;
  /** The cost of each call of this run so far. Null where a price is unknown. */
  costs: (number | null)[];
}>;

export const modelsOf = (seats: readonly Seat[]): Seat[] => seats.filter(({ kind }) => kind !== CHECKS);

export function consult(change: Change, config: Configuration, reviewers: Pick<Reviewers, "withSeats">): Consultant {
  const costs: (number | null)[] = [];
  function withCapLeft(): Configuration {
    const { maxCost } = config.settings;
    const spent = sum(costs.map((cost) => cost ?? 0));
    if (maxCost === undefined || spent === 0) return config;
    const left = Math.max(0, Math.floor((maxCost - spent) * 1e4) / 1e4);
    return { ...config, settings: { ...config.settings, maxCost: left } };
  }
  return {
    costs,
    withCapLeft,
    ask: (question) =>
      reviewers.withSeats(async (seats) => {
        let failure = "No model is seated in this run.";
        for (const seat of modelsOf(seats)) {
          const outcome = await question({ change, config: withCapLeft(), seat });
          if (outcome.usage) costs.push(outcome.usage.costUsd);
          if ("reply" in outcome) return { reply: outcome.reply };
          failure = `${seat.name} failed: ${outcome.failure.reason}`;
        }
        return { failure };
      }),
  };
}
