import { sum } from "../base/collections.ts";
import { countOf, formatNumber } from "../base/text/text.ts";
import type { Claim, ReviewerRecord } from "../finding/report.ts";

export function formatCost(dollars: number | null): string {
  if (dollars === null) return "cost unknown";
  return dollars > 0 && dollars < 0.001 ? "<$0.001" : `$${dollars.toFixed(dollars > 0 && dollars < 1 ? 3 : 2)}`;
}

/** Null if any part is unknown. */
export const totalCost = (costs: readonly (number | null)[]): number | null =>
  costs.every((cost) => cost !== null) ? sum(costs) : null;

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export const formatCalls = ({ calls, cachedCalls }: Pick<ReviewerRecord, "calls" | "cachedCalls">): string =>
  countOf(calls, "call") + (cachedCalls > 0 ? `, ${formatNumber(cachedCalls)} cached` : "");

export const formatTokens = ({
  inputTokens,
  outputTokens,
}: Pick<ReviewerRecord, "inputTokens" | "outputTokens">): string =>
  `${formatNumber(inputTokens)} in, ${formatNumber(outputTokens)} out`;

/** `file:line`, as editors and terminals follow it. Empty for a finding without a place. */
export const formatPlace = ({ file, line }: Pick<Claim, "file" | "line">): string =>
  file === null ? "" : file + (line === null ? "" : `:${line}`);
