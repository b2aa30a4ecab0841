import pLimit from "p-limit";
import { type Allowance, BYTES_IN_A_TOKEN, MAX_LOOKUP_BYTES, type Reviewer } from "../../reviewers/reviewer.ts";
import type { Effort } from "../../settings/effort.ts";

/** The most that one request with this many tokens can cost. */
type WorstCase = (inputTokens: number, outputTokens: number) => number;

/** A call that asks for money. `inputTokens` is an upper bound. */
export type Need = Readonly<{ worstCase: WorstCase; inputTokens: number; wantsToExplore: boolean }>;

/** Money set aside for one call. */
export type Reservation = Readonly<{
  allowance: Allowance;
  maxOutputTokens: number;
  mayExplore: boolean;
  /** Sets more aside for another step of exploring, if there is more. */
  mayContinue: () => boolean;
  /** Gives back what was not spent. */
  release: () => void;
}>;

/** Reserves in the order asked. Undefined when the call does not fit even after all others have ended. */
export type Budget = (need: Need) => Promise<Reservation | undefined>;

/**
 * The output limits that a call starts with at once. If none fits it waits for the running calls, which mostly cost
 * far less than was set aside: a reply that is cut off is paid for and worth nothing.
 */
const ROOMY_OUTPUTS: Record<Effort, readonly number[]> = {
  min: [32_000, 16_000, 8000],
  low: [32_000, 16_000, 8000],
  medium: [32_000, 16_000],
  high: [32_000],
  xhigh: [64_000],
  max: [64_000],
};
/** Enough to answer in, after exploring. */
const ANSWER_TOKENS = 8000;
const LEAST_OUTPUT_TOKENS = 1000;

/** The lowest cap, in whole cents, under which a call is made at all. */
export const leastCapFor = (worstCase: WorstCase, inputTokens: number): number =>
  Math.ceil(100 * worstCase(inputTokens, LEAST_OUTPUT_TOKENS)) / 100;

/**
 * How many of the wanted tokens of code a batch may hold when it is read this many times. No batch may be so dear that
 * it cannot be sent at all, or that much of the cap is left when the next one does not fit.
 */
export function tokensWithin(capUsd: number | undefined, readings: number, reviewer: Reviewer, wanted: number): number {
  const { worstCase } = reviewer;
  if (capUsd === undefined || !worstCase) return wanted;
  const share = (capUsd - worstCase(0, 0)) / Math.max(3, readings);
  const cost = worstCase(Math.ceil(wanted * BYTES_IN_A_TOKEN), 0) - worstCase(0, 0);
  return cost > share ? (wanted * share) / cost : wanted;
}

/** A model that explores needs one more request to answer, whatever is left by then. */
const costToAnswer = ({ worstCase, inputTokens }: Need): number =>
  worstCase(inputTokens + MAX_LOOKUP_BYTES, ANSWER_TOKENS);

/** The largest output limit up to `wanted` that the money pays for, in steps of the smallest. */
function outputWithin(usd: number, wanted: number, costOf: (outputTokens: number) => number): number | undefined {
  for (let output = wanted; output >= LEAST_OUTPUT_TOKENS; output -= LEAST_OUTPUT_TOKENS) {
    if (costOf(output) <= usd) return output;
  }
  return undefined;
}

export function createBudget(capUsd: number, effort: Effort): Budget {
  const inOrder = pLimit(1);
  const running = new Set<Promise<void>>();
  const roomy = ROOMY_OUTPUTS[effort];
  const leastRoomy = Math.min(...roomy);
  /** `unspent` includes what running calls have set aside; `free` does not. */
  let free = capUsd;
  let unspent = capUsd;

  const costToStart = (need: Need, output: number, mayExplore: boolean): number =>
    need.worstCase(need.inputTokens, output) + (mayExplore ? costToAnswer(need) : 0);

  function take(need: Need, maxOutputTokens: number, mayExplore: boolean): Reservation {
    let held = 0;
    function holdAtLeast(usd: number): void {
      free -= Math.max(0, usd - held);
      held = Math.max(held, usd);
    }
    holdAtLeast(costToStart(need, maxOutputTokens, mayExplore));
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    running.add(ended);
    return {
      maxOutputTokens,
      mayExplore,
      allowance: {
        afford: (atMost, costOf) => {
          const output = outputWithin(held + free, Math.min(atMost, maxOutputTokens), costOf);
          if (output !== undefined) holdAtLeast(costOf(output));
          return output;
        },
        charge: (usd) => {
          holdAtLeast(usd);
          held -= usd;
          unspent -= usd;
        },
      },
      mayContinue: () => {
        const step = need.worstCase(need.inputTokens + MAX_LOOKUP_BYTES + maxOutputTokens, maxOutputTokens);
        const fits = step + costToAnswer(need) <= held + free;
        if (fits) holdAtLeast(step + costToAnswer(need));
        return fits;
      },
      release: () => {
        free += held;
        held = 0;
        running.delete(ended);
        end();
      },
    };
  }

  function takeRoomy(need: Need, mayExplore: boolean): Reservation | undefined {
    // A call gets more than the smallest of these limits only if that takes at most half of the free money.
    const fits = (tokens: number): boolean =>
      costToStart(need, tokens, mayExplore) <= (tokens === leastRoomy ? free : free / 2);
    const output = roomy.find(fits);
    return output === undefined ? undefined : take(need, output, mayExplore);
  }

  function takeWhatIsLeft(need: Need): Reservation | undefined {
    const output = outputWithin(free, leastRoomy, (tokens) => costToStart(need, tokens, false));
    return output === undefined ? undefined : take(need, output, false);
  }

  return (need) =>
    inOrder(async () => {
      for (;;) {
        const mayExplore = need.wantsToExplore && costToStart(need, leastRoomy, true) <= unspent;
        const reservation = takeRoomy(need, mayExplore);
        if (reservation) return reservation;
        if (running.size === 0) return takeWhatIsLeft(need);
        await Promise.race(running);
      }
    });
}
