import { shortSha } from "../../change/pushed-commits.ts";
import { unique } from "../../collections.ts";
import { formatPlace } from "../../report/figures.ts";
import { printableLine } from "../../report/log-text.ts";
import { exitCodeOf, explainGaps, headline, reviewerWarnings } from "../../report/verdict.ts";
import type { Settings } from "../../settings/options.ts";
import { countOf } from "../../text.ts";
import { fail, log, warn } from "../runner.ts";
import type { Choice } from "./choose-commits.ts";
import type { Outcome, Reviewed } from "./push-run.ts";

export const describeLeftOut = ({ leftOut }: Choice): string =>
  `${countOf(leftOut.length, "older commit")} went unreviewed, past \`max-commits\`. Raise it, or use the matrix of \`quorum init --push\`.`;

export function logChoice(choice: Choice, { strict }: Settings): void {
  const { commits, leftOut, notice } = choice;
  if (notice && commits.length === 0) log(`Nothing to review: ${notice}.`);
  else if (notice) warn(`In this push ${notice}.`);
  if (leftOut.length > 0) (strict ? fail : warn)(`${describeLeftOut(choice)} ${leftOut.map(shortSha).join(" ")}`);
}

/** Also fails the step, where the outcome calls for that. */
export function logOutcome(outcome: Outcome): void {
  const name = shortSha(outcome.sha);
  if (outcome.kind === "broken") {
    fail(`${name} was not reviewed. ${outcome.reason}`);
  } else if (outcome.kind === "skipped") {
    log(`${name}: Skipped: ${outcome.reason}.`);
  } else {
    logVerdict(name, outcome);
    logDetails(name, outcome);
  }
}

/** Once each, though every commit has them. */
export function logNotices(outcomes: readonly Outcome[]): void {
  const notices = outcomes.flatMap((outcome) => {
    if (outcome.kind === "broken") return [];
    return outcome.kind === "skipped" ? outcome.notices : outcome.report.notices;
  });
  for (const notice of unique(notices)) warn(notice);
}

function logVerdict(name: string, { report, settings, lacksReviewer }: Reviewed): void {
  const verdict = `${name}: ${headline(report)}`;
  const code = exitCodeOf(report, settings);
  if (lacksReviewer) {
    fail(`${verdict} Give the step a credential, such as \`anthropic-api-key\`, and check that its secret is set.`);
  } else if (code === 1) fail(`${verdict} \`fail-on\` is ${settings.failOn}.`);
  else if (code === 3) fail(`${verdict} ${explainGaps(report, settings, "input") ?? ""}`.trim());
  else (report.status === "partial" ? warn : log)(verdict);
}

function logDetails(name: string, { report, settings, issue, fix, problems }: Reviewed): void {
  for (const finding of report.findings) {
    log(printableLine(`  ${finding.severity} ${formatPlace(finding)} ${finding.title}`));
  }
  if (issue) log(`  ${issue.isNew ? "Issue" : "It already has an issue"}: ${issue.html_url}`);
  if (fix?.url) log(`  Draft fix: ${fix.url}`);
  for (const { finding, reason } of fix?.leftOut ?? [])
    log(printableLine(`  Not patched: ${finding.title} (${reason})`));
  for (const warning of reviewerWarnings(report)) warn(`${name}: ${warning}`);
  for (const problem of problems) {
    (settings.strict ? fail : warn)(`${name}: ${problem} The findings are in the job summary.`);
  }
}
