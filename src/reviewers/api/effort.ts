import { EFFORTS, type Effort } from "../../settings/effort.ts";

/** The provider's name for an effort, on a model whose scale starts with `lowest` and ends at `highest`. */
export function effortOnScale(effort: Effort, lowest: string, highest: Effort): string {
  if (effort === "min") return lowest;
  return EFFORTS.indexOf(effort) > EFFORTS.indexOf(highest) ? highest : effort;
}

const BUDGETS: Record<Effort, number> = { min: 512, low: 2048, medium: 8192, high: 16_384, xhigh: 24_576, max: 24_576 };

/** For models that take a number of thinking tokens. Half of the output limit is kept for the answer. */
export const thinkingBudget = (effort: Effort, outputLimit = Infinity): number =>
  Math.min(BUDGETS[effort], Math.floor(outputLimit / 2));

/** 4.5 for `claude-sonnet-4-5-20250929` in the family `claude`. An id without a version counts as the newest. */
export function versionOf(modelId: string, family: string): number {
  const [, major, minor = 0] = new RegExp(`${family}-(?:[a-z]+-)?(\\d+)(?:[-.](\\d{1,2})(?!\\d))?`).exec(modelId) ?? [];
  return major === undefined ? Infinity : Number(`${major}.${minor}`);
}
