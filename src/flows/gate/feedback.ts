import { countOf, listOf, oneLine, shorten, splitLines } from "../../base/text/text.ts";
import { CHECKS, type Finding, type Report } from "../../finding/report.ts";
import { groupGaps } from "../../render/coverage.ts";
import { describeOtherPlaces } from "../../render/places.ts";
import { shortForm } from "../../render/short-form.ts";
import { headline, reviewerWarnings } from "../../render/verdict.ts";
import type { Dismissal } from "../local/store/dismissals.ts";
import type { Attempt } from "./attempt.ts";
import { ownCommand } from "./own-command.ts";
import { isProven } from "./verdict.ts";

const MAX_LISTED = 10;
const MAX_FIX_LINES = 12;

/** `blocked` completes "Quorum …". `retry` completes "Fix it". */
const WORDING = {
  commit: { noun: "commit", blocked: "blocked this commit", retry: ", stage the fix and commit again" },
  push: { noun: "push", blocked: "blocked this push", retry: ", commit the fix and push again" },
  stop: { noun: "work", blocked: "sent back the uncommitted work", retry: " before you finish" },
} as const;

function listed<T>(items: readonly T[], show: (item: T, index: number) => string): string[] {
  const rest = items.length - MAX_LISTED;
  return [...items.slice(0, MAX_LISTED).map(show), ...(rest > 0 ? [`…and ${rest} more.`] : [])];
}

function fixOf({ fix }: Finding): string[] {
  if (fix === null) return [];
  const lines = splitLines(fix);
  const shown = lines.slice(0, MAX_FIX_LINES).map((line) => `    ${shorten(line, 200)}`);
  return ["Fix: replace with", ...shown, ...(lines.length > MAX_FIX_LINES ? ["    …"] : [])];
}

const withId = (finding: Finding): string => `${shortForm(finding)} [id ${finding.id}]`;

function entryOf(finding: Finding, index: number, { vendor }: Attempt): string {
  const problem = oneLine([finding.description, finding.impact].filter(Boolean).join(" "), 500);
  const places = oneLine(describeOtherPlaces(finding), 3000);
  const details = [...[problem === finding.title ? "" : problem, places].filter(Boolean), ...fixOf(finding)];
  // Dismissing takes the id, so that of a proven finding goes to the user alone.
  const heading = vendor && isProven(finding) ? shortForm(finding) : withId(finding);
  return [`${index + 1}. ${heading}`, ...details].join("\n   ");
}

const nothingRan = ({ vendor, occasion }: Attempt): string =>
  vendor && occasion === "commit" ? " No part of the command was run." : "";

const dismissCommand = ({ env }: Attempt): string => `${ownCommand(env)} dismiss ID --reason "why it is wrong"`;

function waysOut(findings: readonly Finding[], attempt: Attempt): string[] {
  const hasProven = findings.some(isProven);
  const dismiss = (lead: string): string => `${lead}\n${dismissCommand(attempt)}`;
  const userAlone = "Only the user may call a secret or conflict marker a false alarm";
  if (!attempt.vendor) {
    return [
      ...(hasProven ? [`${userAlone}: a coding agent must ask.`] : []),
      dismiss(`If a finding is wrong, dismiss it with a reason, then ${attempt.occasion} again:`),
    ];
  }
  const lead = `If ${hasProven ? "another" : "a"} finding is wrong, first run this in the repository, as a command of its own (it needs a reason, which the user sees):`;
  return [
    ...(hasProven ? [`${userAlone}: if you think it is one, stop and ask.`] : []),
    ...(findings.every(isProven) ? [] : [dismiss(lead)]),
  ];
}

/** What the author needs in order to get the commit through. */
export function feedbackOn(findings: readonly Finding[], attempt: Attempt): string {
  const { blocked, retry } = WORDING[attempt.occasion];
  const fix = `Fix ${findings.length === 1 ? "it" : "them"}${retry}.`;
  const isSecretCommitted = attempt.occasion === "push" && findings.some(({ category }) => category === "secret");
  const rewrite = isSecretCommitted
    ? ["A secret must leave the history too: amend or rebase the commit that adds it."]
    : [];
  return [
    `Quorum ${blocked}: ${countOf(findings.length, "problem")}.${nothingRan(attempt)}`,
    ...listed(findings, (finding, index) => entryOf(finding, index, attempt)),
    [fix, ...rewrite, ...waysOut(findings, attempt)].join("\n"),
  ].join("\n\n");
}

export const feedbackOnDoubt = (doubt: string): string =>
  `Quorum cannot tell what this command would commit: ${doubt}. No part of it was run. Run the other steps first, then \`git commit\` in a command of its own.`;

export function feedbackOnFailure(failure: string, attempt: Attempt): string {
  const advice = attempt.vendor
    ? "Do not work round this: tell the user."
    : `\`git ${attempt.occasion} --no-verify\` skips the review.`;
  return `Quorum ${WORDING[attempt.occasion].blocked}, as it could not be reviewed and \`on-error\` is \`deny\`.${nothingRan(attempt)}\n${oneLine(failure, 1000)}\n${advice}`;
}

export function feedbackOnExclusion(files: readonly string[], attempt: Attempt): string {
  const advice = attempt.vendor
    ? "Take the rule out of the commit and of the settings, or ask the user to commit it first."
    : "Commit the rule by itself first.";
  const names = listed(files, (file) => oneLine(file, 300)).join(", ");
  return `Quorum blocked this commit: it excludes its own files from review, so no model read ${names}.${nothingRan(attempt)} ${advice}`;
}

export const notReviewedNote = (failure: string, { occasion }: Attempt): string =>
  `This ${WORDING[occasion].noun} was NOT reviewed. ${oneLine(failure, 1000)}`;

export const newTermsNote = ({ occasion }: Attempt): string =>
  `Quorum's settings have changed since it first ${WORDING[occasion].blocked}. That lifts no finding.`;

/** Beside a block, "NOT reviewed" would read as its cause, or as a second verdict. */
export const checksAloneNote = (failure: string): string => `Only the built-in checks ran. ${oneLine(failure, 1000)}`;

export const listNote = (lead: string, findings: readonly Finding[]): string[] =>
  findings.length > 0 ? [[lead, ...listed(findings, shortForm)].join("\n  ")] : [];

export const letThroughNote = (open: readonly Finding[], blocks: number, { occasion }: Attempt): string[] =>
  listNote(`Let this ${WORDING[occasion].noun} through after ${countOf(blocks, "block")}. Still open:`, open);

/** For the user of an agent, who does not see the feedback. */
export function blockedNotes(findings: readonly Finding[], attempt: Attempt): string[] {
  if (!attempt.vendor) return [];
  const wayOut = `To dismiss a false alarm, run this yourself in the repository: ${dismissCommand(attempt)}`;
  return [
    [
      attempt.occasion === "stop" ? "Sent the agent back for:" : "Blocked this commit:",
      ...listed(findings, withId),
    ].join("\n  "),
    ...(findings.some(isProven) ? [wayOut] : []),
  ];
}

export const reasonNeededNote = ({ id }: Finding): string =>
  `The dismissal of ${id} does not count without a reason: repeat it with --reason.`;

export const dismissalNote = (finding: Finding, { reason }: Dismissal): string =>
  `Dismissed: ${shortForm(finding)}. ${reason ? `Reason: ${oneLine(reason, 400)}` : "No reason was given."}`;

/** Who read the commit, and what they did not read. */
export function coverageNotes(report: Report, { occasion }: Attempt): string[] {
  if (report.status === "skipped") return [headline(report)];
  if (report.status === "checks-only")
    return [`No model read this ${WORDING[occasion].noun}: only the built-in checks ran.`];
  const names = report.reviewers
    .filter(({ name, status }) => status === "ok" && name !== CHECKS)
    .map(({ name }) => name);
  const gaps = groupGaps(report.coverage.notReviewed).filter(({ byDesign }) => !byDesign);
  return [
    `${report.status === "partial" ? "Reviewed only IN PART" : "Reviewed"}${names.length > 0 ? ` by ${listOf(names)}` : ""}.`,
    ...listed(
      gaps,
      ({ reason, files }) =>
        `Not reviewed (${oneLine(reason, 200)}): ${listed(files, (file) => oneLine(file, 300)).join(", ")}`,
    ),
    ...reviewerWarnings(report).map((warning) => oneLine(warning, 400)),
  ];
}
