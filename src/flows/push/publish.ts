import { explainError } from "../../base/errors.ts";
import { isAtLeast } from "../../finding/report.ts";
import { type FileIssue, IssuesOffError } from "../../hosts/github/issues.ts";
import type { Outcome, PushRun, Reviewed } from "./push-run.ts";

const withProblem = (run: PushRun, outcome: Reviewed, what: string, error: unknown): Reviewed => ({
  ...outcome,
  problems: [...outcome.problems, run.credentials.hide(`${what} ${explainError(error)}`)],
});

/** Never rejects: what GitHub refuses is a problem of that commit, whose findings still reach the job summary. */
export async function withIssue(run: PushRun, fileIssue: FileIssue, outcome: Outcome): Promise<Outcome> {
  if (outcome.kind !== "reviewed") return outcome;
  const { report, settings } = outcome;
  if (!report.findings.some(({ severity }) => isAtLeast(severity, settings.minSeverityForIssue))) return outcome;
  try {
    const issue = await fileIssue(outcome, {
      label: settings.issueLabel,
      titlePrefix: settings.issueTitlePrefix,
      pusher: run.job.event.actor,
    });
    return { ...outcome, issue, mayGetFix: true };
  } catch (error) {
    // After a temporary failure the fix waits for the next run, so that it can link the issue.
    return { ...withProblem(run, outcome, "No issue was filed.", error), mayGetFix: error instanceof IssuesOffError };
  }
}

/** Never rejects. */
export async function withFix(run: PushRun, outcome: Outcome): Promise<Outcome> {
  if (outcome.kind !== "reviewed" || !outcome.mayGetFix || outcome.settings.minModelsForFixPr === 0) return outcome;
  try {
    const { offerFix } = await import("./fix/offer-fix.ts");
    return { ...outcome, fix: await offerFix(run, outcome, outcome.issue, outcome.settings) };
  } catch (error) {
    return withProblem(run, outcome, "No draft fix was opened.", error);
  }
}
