export { QuorumError } from "./base/errors.js";
export type { Impact, ImpactSymbol } from "./finding/impact.js";
export type { ProgressEvent } from "./finding/progress.js";
export type { ChangedSymbol, Confidence, DroppedFinding, Finding, NotReviewed, Report, ReviewerRecord, Severity, Source, Support, } from "./finding/report.js";
export { findImpact, type ImpactOptions } from "./flows/local/find-impact.js";
export { type MergeOptions, mergeFindings, type ReviewerReply } from "./flows/local/merge/merge-findings.js";
export { type ReviewOptions, review } from "./flows/local/review.js";
