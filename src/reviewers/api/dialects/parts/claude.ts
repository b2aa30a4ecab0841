// What Claude wants, whether Anthropic or Bedrock serves it.
import type { Effort } from "../../../../settings/effort.ts";
import type { Request } from "../../dialect.ts";
import { thinkingBudget } from "../../effort.ts";

const SMALLEST_BUDGET = 1024;

/** The API wants a limit, and thinking counts towards it. */
export function outputLimitOf({ options, effort, refused }: Request): number {
  const usual = effort === "xhigh" || effort === "max" ? 64_000 : 32_000;
  return options.maxOutputTokens ?? (refused.has("output limit") ? 8192 : usual);
}

type Thinking = { thinking?: { type: "adaptive" | "enabled"; budgetTokens?: number }; effort?: Effort };

export function thinkingOptions(version: number, effort: Effort, outputLimit: number): Thinking {
  if (version < 4.6) {
    const budgetTokens = thinkingBudget(effort, outputLimit);
    return budgetTokens < SMALLEST_BUDGET ? {} : { thinking: { type: "enabled", budgetTokens } };
  }
  if (effort === "min") return { effort: "low" };
  return { thinking: { type: "adaptive" }, effort: effort === "xhigh" && version < 4.7 ? "high" : effort };
}
