import { sum } from "../base/collections.ts";
import { countOf, listOf } from "../base/text/text.ts";
import type { Forecast } from "../finding/forecast.ts";
import { type Finding, isAtLeast, type Report, SEVERITIES } from "../finding/report.ts";
import type { Settings } from "../settings/options/table.ts";
import { reaches, thresholdAt } from "../settings/thresholds.ts";
import { formatCost } from "./figures.ts";

/** "3 findings (1 critical, 2 warnings)". */
function countFindings(findings: readonly Finding[]): string {
  const parts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count === 0 ? [] : countOf(count, severity, severity === "warning" ? "warnings" : severity);
  });
  return `${countOf(findings.length, "finding")} (${parts.join(", ")})`;
}

/** The outcome in a sentence or two. Only a whole, valid review can read "No findings". May hold foreign text. */
export function headline(report: Report): string {
  const hidden = report.dropped.length - listedDrops(report).length;
  const outcome = outcomeOf({ ...report, dropped: listedDrops(report) }) + describeHistory(report);
  return hidden > 0 ? `${outcome} ${countOf(hidden, "finding")} hidden by min-severity.` : outcome;
}

function describeHistory({ sinceLast }: Report): string {
  if (!sinceLast) return "";
  const counts = { new: sinceLast.new, "still open": sinceLast.stillOpen, fixed: sinceLast.fixed };
  const parts = Object.entries(counts).flatMap(([state, { length }]) => (length > 0 ? `${length} ${state}` : []));
  return ` Since the last review: ${parts.join(", ")}.`;
}

/** "new" or "still open", where there was an earlier review to compare with. */
export const stateOf = ({ sinceLast }: Pick<Report, "sinceLast">, { id }: Finding): string | undefined =>
  sinceLast && (sinceLast.stillOpen.includes(id) ? "still open" : "new");

/** What `min-severity` hides is only counted. */
export const listedDrops = ({ dropped }: Report): Report["dropped"] =>
  dropped.filter(({ cause }) => cause !== "severity");

function outcomeOf(report: Report): string {
  const found = report.findings.length > 0 ? countFindings(report.findings) : undefined;
  // Without a model's review, a model's finding can only be one of an earlier review.
  const checked = report.findings.filter(({ support }) => support === "checked" || !report.sinceLast);
  const fromChecks = checked.length > 0 ? ` The built-in checks made ${countFindings(checked)}.` : "";
  switch (report.status) {
    case "reviewed":
      return `${found ?? "No findings"}${!found && report.dropped.length > 0 ? ` (${report.dropped.length} dropped)` : ""}.`;
    case "partial": {
      const missed = report.coverage.notReviewed.filter((entry) => !entry.byDesign).length;
      const gap = missed > 0 ? countOf(missed, "file") : "part of the change";
      return `Partial review: ${gap} not reviewed. ${found ?? "Nothing was reported"} in the rest.`;
    }
    case "checks-only":
      return `No model read this change.${fromChecks || " Only the built-in checks ran, and they passed."}`;
    case "skipped":
      return `Skipped: ${(report.skipReason ?? "nothing to review").replace(/\.$/, "")}.${fromChecks}`;
    case "failed": {
      const failed = report.reviewers.filter(({ status }) => status === "failed").map(({ name }) => name);
      return `The review failed: no valid answer${failed.length > 0 ? ` from ${listOf(failed, "or")}` : ""}.${fromChecks}`;
    }
  }
}

/** The settings that turn a report into a pass or a failure. */
export type Policy = Pick<Settings, "failOn" | "strict" | "folders">;

/** Whether a review's outcome can fail the run. Until a report names the change's files, any folder may be among them. */
export function isRequired(policy: Policy, report?: Report): boolean {
  const { failOn, strict, folders = [] } = policy;
  const { reviewed = [], notReviewed = [] } = report?.coverage ?? {};
  const files = [
    ...reviewed,
    ...notReviewed.map(({ file }) => file),
    ...(report?.findings ?? []).flatMap((finding) => [finding, ...finding.alsoAt].map(({ file }) => file)),
  ];
  const places = files.length > 0 ? files : folders.map(({ folder }) => folder);
  return (
    failOn !== "never" || strict === true || places.some((path) => thresholdAt(policy, "failOn", path) !== "never")
  );
}

/** The `fail-on` under which a file went unread, or else the root's. */
const failOnForGaps = ({ coverage }: Report, policy: Policy): Policy["failOn"] =>
  coverage.notReviewed
    .filter(({ byDesign }) => !byDesign)
    .map(({ file }) => thresholdAt(policy, "failOn", file))
    .find((level) => level !== "never") ?? policy.failOn;

/** The `fail-on` that a finding reaches, or else the root's. */
export const failOnReached = ({ findings }: Report, policy: Policy): Policy["failOn"] =>
  findings
    .flatMap((finding) =>
      [finding, ...finding.alsoAt].map(({ file }) => ({ finding, level: thresholdAt(policy, "failOn", file) })),
    )
    .find(({ finding, level }) => isAtLeast(finding.severity, level))?.level ?? policy.failOn;

/** Whether code that went unread fails the run. */
export const failsIfIncomplete = ({ failOn, strict }: Policy): boolean => strict ?? failOn !== "never";

/** Whether everything that needs a review got the review that the user asked for. */
export function isComplete({ status, coverage, choseChecks }: Report): boolean {
  if (status === "reviewed") return true;
  if (status === "partial" || status === "failed") return false;
  if (choseChecks) return true;
  const hasGap = coverage.notReviewed.some(({ byDesign }) => !byDesign);
  // A report made elsewhere may list no file at all, which does not show that none needed a model.
  return !hasGap && (status === "skipped" || coverage.reviewed.length + coverage.notReviewed.length > 0);
}

/** A review that did not happen outranks its findings: mending those would not make it a review. */
export function exitCodeOf(report: Report, policy: Policy): 0 | 1 | 3 {
  const { status, findings } = report;
  if (status === "failed" || (policy.strict && status === "checks-only")) return 3;
  if (failsIfIncomplete({ ...policy, failOn: failOnForGaps(report, policy) }) && !isComplete(report)) return 3;
  return findings.some((finding) => reaches(finding, policy, "failOn")) ? 1 : 0;
}

/** How the user writes a setting: as a flag of the command, or as an input of the action. */
export type Notation = "flag" | "input";

/** Why an incomplete review fails the run, and how to change that. `remedy` is a sentence. */
export function explainIncomplete(remedy: string, { failOn, strict }: Policy, notation: Notation): string {
  const cause = strict ? "`strict` is set" : `\`fail-on\` is ${failOn}`;
  const optOut = notation === "flag" ? "pass `--no-strict`" : "set `strict: false`";
  return `An incomplete review fails, because ${cause}. ${remedy} To accept an incomplete review, ${optOut}.`;
}

/** Why the run fails for what was not reviewed, if it does. A failed review explains itself. */
export function explainGaps(report: Report, policy: Policy, notation: Notation): string | undefined {
  if (report.status === "failed" || exitCodeOf(report, policy) !== 3) return undefined;
  return explainIncomplete(remedyFor(report, notation), { ...policy, failOn: failOnForGaps(report, policy) }, notation);
}

function remedyFor({ status, reviewers, choseChecks, pastLimit }: Report, notation: Notation): string {
  if (status === "checks-only") {
    const choice = notation === "flag" ? "`--reviewer checks`" : "`reviewers: checks`";
    return choseChecks ? "Add a model." : `Add a model, or choose the built-in checks alone with ${choice}.`;
  }
  if (reviewers.some(({ status, reason }) => reason && status !== "skipped"))
    return "Mend what the warnings name, and run it again.";
  return pastLimit
    ? "Run it again to read on from the line limit, or raise `max-diff-lines`."
    : "Mend the reason that is listed with each unread file, and run it again.";
}

/** Where no file needed a model, a reviewer that was not asked is not worth a word. */
export function reviewersOfNote({ status, coverage, reviewers }: Report): Report["reviewers"] {
  const { reviewed, notReviewed } = coverage;
  const neededNone =
    reviewed.length === 0 &&
    notReviewed.every(({ byDesign }) => byDesign) &&
    (status === "skipped" || notReviewed.length > 0);
  return reviewers.filter((reviewer) => !(neededNone && reviewer.status === "skipped"));
}

/** One sentence for each reviewer that did not do all its work. Holds foreign text. */
export const reviewerWarnings = (report: Report): string[] =>
  reviewersOfNote(report).flatMap(({ name, status, reason }) => {
    if (status === "ok") return reason ? `${name} answered in part: ${reason}` : [];
    return `${name} ${status === "failed" ? "failed" : "was skipped"}: ${reason ?? "it gave no reason."}`;
  });

export function forecastHeadline({ batches, reviewers, overCap }: Forecast): string {
  if (reviewers.length === 0 || batches.length === 0) return "Dry run: a review would send nothing to any model.";
  const unpriced = reviewers.filter(({ costUsd }) => costUsd === null).map(({ name }) => name);
  const cost = formatCost(sum(reviewers.map(({ costUsd }) => costUsd ?? 0)));
  const calls = countOf(sum(reviewers.map((reviewer) => reviewer.calls)), "call");
  const price = unpriced.length < reviewers.length ? ` and cost about ${cost}` : "";
  const unknown = unpriced.length > 0 ? ` No price is known for ${listOf(unpriced, "or")}.` : "";
  return `Dry run: nothing was sent. ${overCap ? "Without the cost cap, a" : "A"} review would make ${calls}${price}, before any exploring and cross-check.${unknown}`;
}
