import { QuorumError } from "../../../base/errors.ts";
import type { Report } from "../../../finding/report.ts";
import { isObject } from "../../../review/reply/fields.ts";
import { combineReports } from "./combine-reports.ts";
import { readReport } from "./read-report.ts";
import { reportOfReply } from "./reply-report.ts";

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
export function mergeFindings(inputs: readonly (ReviewerReply | Report)[], options: MergeOptions = {}): Report {
  const { minVotes = 1 } = options;
  if (!Array.isArray(inputs) || inputs.length === 0) {
    throw new QuorumError("There is nothing to merge.", "Pass a list with at least one reply or report.");
  }
  if (!Number.isInteger(minVotes) || minVotes < 1) {
    throw new QuorumError(`\`minVotes\` is ${minVotes}.`, "Use a whole number from 1 up.");
  }
  return combineReports(
    inputs.map((input, index) => reportOf(input, `Input ${index + 1}`)),
    minVotes,
  );
}

function reportOf(input: unknown, name: string): Report {
  if (isObject(input) && "schemaVersion" in input) return readReport(input, name);
  if (isObject(input) && typeof input.reviewer === "string" && input.reviewer && input.reply !== undefined) {
    return reportOfReply(input.reviewer, typeof input.reply === "string" ? input.reply : JSON.stringify(input.reply));
  }
  throw new QuorumError(
    `${name} is neither a reply nor a report.`,
    "Pass `{ reviewer, reply }`, or what `review()` returned.",
  );
}
