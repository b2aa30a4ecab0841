export { QuorumError } from "./errors.js";
export { findImpact, type ImpactOptions } from "./impact/find-impact.js";
export type { Impact, ImpactSymbol } from "./impact/impact-types.js";
export type { ProgressEvent } from "./report/progress.js";
export type { ChangedSymbol, Confidence, DroppedFinding, Finding, NotReviewed, Report, ReviewerRecord, Severity, Source, Support, } from "./report/report.js";
export { type MergeOptions, mergeFindings, type ReviewerReply } from "./review/merge/merge-findings.js";
export { type ReviewOptions, review } from "./review/review-change.js";
