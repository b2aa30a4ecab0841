export { QuorumError } from "./errors.ts";
export { findImpact, type ImpactOptions } from "./impact/find-impact.ts";
export type { Impact, ImpactSymbol } from "./impact/impact-types.ts";
export type { ProgressEvent } from "./report/progress.ts";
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
} from "./report/report.ts";
export { type MergeOptions, mergeFindings, type ReviewerReply } from "./review/merge/merge-findings.ts";
export { type ReviewOptions, review } from "./review/review-change.ts";
