import { type Outputs, outputsOf } from "../../hosts/ci/outputs.ts";
import { isSkipped, type Outcome } from "./push-run.ts";

const isFailure = (outcome: Outcome): boolean =>
  outcome.kind === "broken" || outcome.report.status === "failed" || outcome.lacksReviewer;

/** `whyNone` is the reason for a push without commits. */
export function pushOutputs(outcomes: readonly Outcome[], whyNone = ""): Outputs {
  const reviewed = outcomes.filter((outcome) => outcome.kind === "reviewed");
  const reports = reviewed.map(({ report }) => report);
  const unseated = reviewed.flatMap((outcome) => outcome.unseated);
  const outputs = outputsOf(reports, unseated);
  return {
    ...outputs,
    reviewed: outputs.reviewed && !outcomes.some(isFailure),
    "skip-reason": outcomes.every(isSkipped) ? outputs["skip-reason"] || whyNone : "",
    "issue-url": reviewed.findLast(({ issue }) => issue)?.issue?.html_url ?? "",
    "fix-pr-url": reviewed.findLast(({ fix }) => fix?.url)?.fix?.url ?? "",
  };
}
