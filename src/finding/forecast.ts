import type { NotReviewed } from "./report.ts";

/** What a review would send, to whom, at what cost: the result of `--dry-run`. */
export type Forecast = Readonly<{
  schemaVersion: 1;
  dryRun: true;
  batches: readonly Readonly<{ files: readonly string[]; changedLines: number }>[];
  reviewers: readonly Readonly<{
    name: string;
    calls: number;
    /** Calls that the cache would answer; they are not among `calls`. */
    cachedCalls: number;
    inputTokens: number;
    /** The likely cost, before any exploring and cross-check. Null when the price is unknown. */
    costUsd: number | null;
  }>[];
  notReviewed: readonly NotReviewed[];
  notices: readonly string[];
}>;
