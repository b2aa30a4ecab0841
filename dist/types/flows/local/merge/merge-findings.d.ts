import type { Report } from "../../../finding/report.js";
/** What one reviewer answered. */
export type ReviewerReply = Readonly<{
    /** Replies under one name share one vote. */
    reviewer: string;
    /** The reply's text, with any prose or fence around its JSON, or that JSON already parsed. */
    reply: string | object;
}>;
export type MergeOptions = Readonly<{
    /** Findings with fewer votes go to `dropped`. Those of the built-in checks always stay. 1 by default. */
    minVotes?: number | undefined;
}>;
/**
 * Merges replies and reports that were made elsewhere into one report, without a model or a repository. Their order
 * does not matter. A reply that is no valid review becomes a failed reviewer; if none is valid, the status is `failed`.
 *
 * @throws {QuorumError} If there is no input, or one is neither a reply nor a valid report.
 */
export declare function mergeFindings(inputs: readonly (ReviewerReply | Report)[], options?: MergeOptions): Report;
