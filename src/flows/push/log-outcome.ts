import { unique } from "../../base/collections.ts";
import { countOf } from "../../base/text/text.ts";
import { MATRIX_LIMIT, shortSha } from "../../git/pushed-commits.ts";
import type { JobLog } from "../../hosts/ci/job.ts";
import { printableLine } from "../../render/log-text.ts";
import { shortForm } from "../../render/short-form.ts";
import {
  exitCodeOf,
  explainGaps,
  explainIncomplete,
  failOnReached,
  failsIfIncomplete,
  headline,
  isComplete,
  reviewerWarnings,
} from "../../render/verdict.ts";
import type { Choice } from "./choose-commits.ts";
import type { Outcome, Reviewed } from "./push-run.ts";

export const PAST_COMMIT_LIMIT = {
  "max-commits": {
    reason: "past `max-commits`",
    remedy: "Raise `max-commits`, or use the matrix of `quorum init --push`.",
  },
  matrix: {
    reason: `past the ${MATRIX_LIMIT} jobs of a matrix`,
    remedy: "Review this push in one job, without `commit-sha` and with a higher `max-commits`.",
  },
};

const countLeftOut = ({ leftOut, limit }: Choice): string =>
  `${countOf(leftOut.length, "older commit")} went unreviewed, ${PAST_COMMIT_LIMIT[limit].reason}, but for the built-in checks.`;

export const describeLeftOut = (choice: Choice): string =>
  `${countLeftOut(choice)} ${PAST_COMMIT_LIMIT[choice.limit].remedy}`;

/** Tells which commits no model got. That fails the step where their settings ask for a complete review. */
export function logChoice(log: JobLog, choice: Choice, outcomes: readonly Outcome[]): void {
  const { commits, leftOut, limit, notice } = choice;
  const reviewed = outcomes.filter((outcome) => outcome.kind === "reviewed");
  const tell = (gap: string, remedy: string, failing: Reviewed | undefined): void =>
    failing ? log.fail(`${gap} ${explainIncomplete(remedy, failing.settings, "input")}`) : log.warn(`${gap} ${remedy}`);
  if (notice && commits.length === 0) log.info(`Nothing to review: ${notice}.`);
  else if (notice) {
    const failing = reviewed.find(({ settings }) => failsIfIncomplete(settings));
    tell(`In this push ${notice}.`, "Review any other commit by its `commit-sha`.", failing);
  }
  if (leftOut.length === 0) return;
  const failing = reviewed.find(
    ({ sha, report, settings }) => leftOut.includes(sha) && exitCodeOf(report, settings) === 3,
  );
  tell(
    `${countLeftOut(choice)} Left out: ${leftOut.map(shortSha).join(" ")}.`,
    PAST_COMMIT_LIMIT[limit].remedy,
    failing,
  );
}

/** Also fails the step, where the outcome calls for that. */
export function logOutcome(log: JobLog, outcome: Outcome): void {
  const name = shortSha(outcome.sha);
  if (outcome.kind === "broken") {
    log.fail(`${name} was not reviewed. ${outcome.reason}`);
  } else {
    logVerdict(log, name, outcome);
    logDetails(log, name, outcome);
  }
}

/** Once each, though every commit has them. */
export function logNotices(log: JobLog, outcomes: readonly Outcome[]): void {
  const notices = outcomes.flatMap((outcome) => (outcome.kind === "broken" ? [] : outcome.report.notices));
  for (const notice of unique(notices)) log.warn(notice);
}

function logVerdict(log: JobLog, name: string, { report, settings, lacksReviewer, remedy }: Reviewed): void {
  const verdict = `${name}: ${headline(report)}`;
  const code = exitCodeOf(report, settings);
  if (lacksReviewer) {
    log.fail(`${verdict} Give the step a credential, such as \`anthropic-api-key\`, and check that its secret is set.`);
  } else if (code === 3) {
    const explanation = remedy ? explainIncomplete(remedy, settings, "input") : explainGaps(report, settings, "input");
    log.fail(`${verdict} ${explanation ?? ""}`.trim());
  } else if (code === 1) log.fail(`${verdict} \`fail-on\` is ${failOnReached(report, settings)}.`);
  else (isComplete(report) ? log.info : log.warn)(verdict);
}

function logDetails(log: JobLog, name: string, { report, settings, issue, fix, problems }: Reviewed): void {
  for (const finding of report.findings) {
    log.info(printableLine(`  ${shortForm(finding)}`));
  }
  if (issue) log.info(`  ${issue.isNew ? "Issue" : "It already has an issue"}: ${issue.html_url}`);
  if (fix?.url) log.info(`  Draft fix: ${fix.url}`);
  for (const { finding, reason } of fix?.leftOut ?? [])
    log.info(printableLine(`  Not patched: ${finding.title} (${reason})`));
  for (const warning of reviewerWarnings(report)) log.warn(`${name}: ${warning}`);
  for (const problem of problems) {
    (settings.strict ? log.fail : log.warn)(`${name}: ${problem} The findings are in the job summary.`);
  }
}
