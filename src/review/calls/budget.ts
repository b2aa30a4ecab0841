import pLimit from "p-limit";
import type { Usage } from "../../reviewers/reviewer.ts";

type Price = (inputTokens: number, outputTokens: number) => number;

/** Money set aside for one call: enough for the worst that the call can do within these bounds. */
export type Allowance = Readonly<{
  maxOutputTokens: number;
  mayExplore: boolean;
  /** Sets more aside for another step of exploring, if there is more. */
  mayContinue: (usage: Usage) => boolean;
  /** Null if nobody knows what the call cost; it then counts in full. */
  settle: (costUsd: number | null) => void;
}>;

export type Budget = Readonly<{
  /** In the order asked. Undefined when the call does not fit even after all others have ended. */
  reserve: (price: Price, inputTokens: number, wantsToExplore: boolean) => Promise<Allowance | undefined>;
}>;

const ROOMY_OUTPUTS = [16_000, 8000];
const TIGHT_OUTPUTS = [4000, 2000, 1000];
/** Our count of a prompt's tokens is an estimate, and providers add the schema and the tools. */
const inputBound = (tokens: number): number => Math.ceil(tokens * 1.5) + 1000;
/** The most that exploring can add to a prompt. */
const EXPLORED_TOKENS = 40_000;

/** The lowest cap, in whole cents, under which a call is made at all. */
export const leastCapFor = (price: Price, inputTokens: number): number =>
  Math.ceil(100 * price(inputBound(inputTokens), Math.min(...TIGHT_OUTPUTS))) / 100;

export function createBudget(capUsd: number): Budget {
  const inOrder = pLimit(1);
  const running = new Set<Promise<void>>();
  let free = capUsd;

  function take(price: Price, inputTokens: number, output: number, mayExplore: boolean): Allowance | undefined {
    // A model that explores needs one more step to answer, whatever is left by then.
    const step = price(inputTokens + EXPLORED_TOKENS + output, output);
    let held = price(inputTokens, output) + (mayExplore ? step : 0);
    if (held > free) return undefined;
    free -= held;
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    running.add(ended);
    return {
      maxOutputTokens: output,
      mayExplore,
      mayContinue: (usage) => {
        const more = Math.max(0, (usage.costUsd ?? held) + 2 * step - held);
        if (more > free) return false;
        free -= more;
        held += more;
        return true;
      },
      settle: (costUsd) => {
        free += held - (costUsd ?? held);
        running.delete(ended);
        end();
      },
    };
  }

  const reserve: Budget["reserve"] = (price, inputTokens, wantsToExplore) =>
    inOrder(async () => {
      const firstThatFits = (outputs: readonly number[], explore: boolean): Allowance | undefined =>
        outputs.reduce<Allowance | undefined>(
          (got, output) => got ?? take(price, inputBound(inputTokens), output, explore),
          undefined,
        );
      for (;;) {
        const allowance = firstThatFits(ROOMY_OUTPUTS, wantsToExplore) ?? firstThatFits(ROOMY_OUTPUTS, false);
        if (allowance) return allowance;
        if (running.size === 0) return firstThatFits(TIGHT_OUTPUTS, false);
        // Calls mostly cost far less than was set aside for them.
        await Promise.race(running);
      }
    });
  return { reserve };
}
