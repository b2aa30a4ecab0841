import { CONFIDENCES, SEVERITIES, SUPPORTS } from "./levels.ts";
import { type Finding, votersOf } from "./report.ts";

/** Not `localeCompare`: the order must be the same on every machine. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Most serious first, then best supported, then by place. */
export const byImportance = (a: Finding, b: Finding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  SUPPORTS.indexOf(a.support) - SUPPORTS.indexOf(b.support) ||
  votersOf(b).length - votersOf(a).length ||
  CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) ||
  byPlace(a, b);

/** A total order, so that nothing depends on which reply came first. */
export const byPlace = (a: Finding, b: Finding): number =>
  compareText(a.file ?? "", b.file ?? "") ||
  (a.line ?? 0) - (b.line ?? 0) ||
  compareText(a.title, b.title) ||
  compareText(a.sources[0]?.reviewer ?? "", b.sources[0]?.reviewer ?? "") ||
  compareText(JSON.stringify(a), JSON.stringify(b));
