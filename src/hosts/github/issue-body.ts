import { collapseSpaces, listOf, shorten } from "../../base/text/text.ts";
import { type Finding, type Report, SEVERITIES } from "../../finding/report.ts";
import { shortSha } from "../../git/pushed-commits.ts";
import { describeCoverage, groupGaps } from "../../render/coverage.ts";
import { printableLine } from "../../render/log-text.ts";
import { fitBody, paragraphs } from "../../render/markdown/blocks.ts";
import type { Dialect } from "../../render/markdown/dialect.ts";
import { findingMarkdown, placeMarkdown } from "../../render/markdown/finding.ts";
import { markdownCode, markdownLine, markdownProse } from "../../render/markdown/text.ts";
import { headline, reviewerWarnings } from "../../render/verdict.ts";
import { writeMarker } from "../marker.ts";

export type CommitName = Readonly<{ sha: string; subject: string; author: string }>;
export type ReviewedCommit = CommitName & Readonly<{ parent: string; report: Report }>;

/** GitHub takes 256 characters; a list of issues shows about this many. */
const LONGEST_SUMMARY = 100;
const LONGEST_TITLE = 256;
const MOST_FILES_NAMED = 40;

export const titleLine = (text: string): string => shorten(collapseSpaces(printableLine(text)), LONGEST_TITLE);

const worstFirst = ({ findings }: Report): Finding[] =>
  SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));

/** Names the worst problem. A title has no escapes, so only a zero-width space keeps it from mentioning someone. */
export function issueTitle(prefix: string, { sha, report }: ReviewedCommit): string {
  const [worst, ...others] = worstFirst(report);
  const problem = shorten(collapseSpaces(worst?.title ?? ""), LONGEST_SUMMARY).replace(/@(?=\w)/g, "@\u200b");
  return titleLine(`${prefix} ${shortSha(sha)}: ${problem}${others.length > 0 ? ` (and ${others.length} more)` : ""}`);
}

export const commitLink = (dialect: Dialect, sha: string): string =>
  `[\`${shortSha(sha)}\`](${dialect.commitUrl(sha)})`;

export const commitMarkdown = (dialect: Dialect, { sha, subject }: Pick<CommitName, "sha" | "subject">): string =>
  `${commitLink(dialect, sha)} ${markdownLine(shorten(subject, 200))}`.trim();

/** Deleted lines can only be shown in the parent's file, where they have other numbers. */
export const findingPlace = (dialect: Dialect, { sha, parent }: ReviewedCommit, finding: Finding): string =>
  finding.deleted
    ? `deleted from ${placeMarkdown(dialect, parent, { ...finding, line: null })}`
    : placeMarkdown(dialect, sha, finding);

/** A commit's review as blocks for `fitBody`. What it did not cover comes before the findings, and so is never cut. */
export function reviewBlocks(dialect: Dialect, commit: ReviewedCommit): { head: string[]; parts: string[] } {
  const { report } = commit;
  const answered = report.reviewers.filter(({ status }) => status === "ok").map(({ name }) => name);
  const coverage = describeCoverage(report);
  return {
    head: [
      `**${markdownLine(headline(report))}**${coverage ? ` ${coverage}, by ${markdownLine(listOf(answered))}.` : ""}`,
      ...reviewerWarnings(report).map((warning) => dialect.alert("WARNING", markdownLine(shorten(warning, 600)))),
      report.summary === headline(report) ? "" : markdownProse(shorten(report.summary, 1500)),
    ],
    parts: [
      ...groupGaps(report.coverage.notReviewed).map(({ reason, files, unnamed }) => {
        const more = unnamed + files.slice(MOST_FILES_NAMED).length;
        const names = files.slice(0, MOST_FILES_NAMED).map(markdownCode).join(", ");
        return `**Not reviewed** (${markdownLine(reason)}): ${names}${more ? ` and ${more} more` : ""}`;
      }),
      ...worstFirst(report).map((finding) => {
        const place = findingPlace(dialect, commit, finding);
        return paragraphs(["---", findingMarkdown(dialect, { ...finding, commit: commit.sha }, { place })]);
      }),
    ],
  };
}

/** `pusher` is mentioned, so that someone hears of it. */
export function issueBody(dialect: Dialect, commit: ReviewedCommit, pusher: string | undefined): string {
  const { head, parts } = reviewBlocks(dialect, commit);
  const pushed = pusher && /^[\w-]+$/.test(pusher) ? `, pushed by @${pusher}` : "";
  const byline = `${commitMarkdown(dialect, commit)}\nWritten by ${markdownLine(shorten(commit.author, 100))}${pushed}.`;
  const { status, findings } = commit.report;
  // If part of the commit went unread, a later run must be able to tell which of its findings are filed.
  const filed = status === "reviewed" ? undefined : findings.map(({ id }) => id);
  return fitBody(dialect, { head: [writeMarker("issue", { commit: commit.sha, filed }), byline, ...head], parts });
}
