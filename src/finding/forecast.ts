import type { NotReviewed } from "./report.ts";

/** What a review would send, to whom, at what cost: the result of `--dry-run`. */
export type Forecast = Readonly<{
  schemaVersion: 1;
  dryRun: true;
  batches: readonly Readonly<{
    files: readonly string[];
    changedLines: number;
    /** The code that would go with the hunks: how many lines of which file, and why. */
    evidence: readonly Readonly<{ file: string; lines: number; reasons: readonly string[] }>[];
  }>[];
  reviewers: readonly Readonly<{
    name: string;
    calls: number;
    /** Calls that the cache would answer; they are not among `calls`. */
    cachedCalls: number;
    inputTokens: number;
    /** The likely cost, before any exploring and cross-check. Null when the price is unknown. */
    costUsd: number | null;
  }>[];
  /** The rule files that would reach a reviewer. */
  rules?: readonly Readonly<{ file: string }>[];
  /** The cost cap would stop some or all of these calls. A notice says which cap would do. */
  overCap?: true;
  notReviewed: readonly NotReviewed[];
  notices: readonly string[];
}>;
