import { groupBy, sum } from "../../base/collections.ts";
import { type Bill, oneAfterAnother } from "./bills.ts";
import type { Setup, Trial } from "./trials.ts";

/** A trial, held against its case's labels. */
export type ScoredTrial = Trial & Readonly<{ caseId: string; defects: number; matched: number }>;

/** Cost, time, requests, rounds and bytes are totals over all changes. A ratio is null when there is nothing to divide by. */
export type Score = Setup &
  Bill &
  Readonly<{
    precision: number | null;
    recall: number | null;
    f1: number | null;
    findings: number;
    matched: number;
    /** Findings on changes that have no defect. */
    falseAlarms: number;
    /** Reviews that failed or were partial. Their defects count as missed. */
    incomplete: number;
    /** The cases with a defect that was not found. */
    missed: readonly string[];
  }>;

/** The result of `quorum eval`. */
export type Evaluation = Readonly<{
  schemaVersion: 1;
  /** `failed`: no case got a valid review. */
  status: "scored" | "failed";
  cases: number;
  cleanCases: number;
  defects: number;
  judge: string | null;
  scores: readonly Score[];
  /** Cases whose change could not be had. They are in no figure. */
  notScored: readonly Readonly<{ id: string; reason: string }>[];
  warnings: readonly Readonly<{ text: string; cases: number }>[];
}>;

const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

/** Counts are summed over all changes before they are divided, so each finding and each defect weighs the same. */
export function scoreSetups(trials: readonly ScoredTrial[]): Score[] {
  return [...groupBy(trials, ({ setup }) => JSON.stringify(setup))].map(([setup, own]) => {
    const total = (countOf: (trial: ScoredTrial) => number): number => sum(own.map(countOf));
    const findings = total((trial) => trial.findings.length);
    const defects = total((trial) => trial.defects);
    const matched = total((trial) => trial.matched);
    return {
      ...(JSON.parse(setup) as Setup),
      precision: ratio(matched, findings),
      recall: ratio(matched, defects),
      f1: ratio(2 * matched, findings + defects),
      findings,
      matched,
      falseAlarms: total((trial) => (trial.defects === 0 ? trial.findings.length : 0)),
      incomplete: total((trial) => Number(!trial.isWhole)),
      ...oneAfterAnother(own.map((trial) => trial.bill)),
      missed: own.filter((trial) => trial.matched < trial.defects).map((trial) => trial.caseId),
    };
  });
}
