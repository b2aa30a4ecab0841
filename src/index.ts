export { QuorumError } from "./base/errors.ts";
export type { Impact, ImpactSymbol } from "./finding/impact.ts";
export type { ProgressEvent } from "./finding/progress.ts";
export type {
  ChangedSymbol,
  Confidence,
  DroppedFinding,
  Finding,
  NotReviewed,
  Report,
  ReviewerRecord,
  Severity,
  Source,
  Support,
} from "./finding/report.ts";
export { findImpact, type ImpactOptions } from "./flows/local/find-impact.ts";
export { type MergeOptions, mergeFindings, type ReviewerReply } from "./flows/local/merge/merge-findings.ts";
export { type ReviewOptions, review } from "./flows/local/review.ts";
