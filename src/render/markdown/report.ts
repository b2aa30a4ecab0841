import { countOf, formatNumber } from "../../base/text/text.ts";
import type { Forecast } from "../../finding/forecast.ts";
import { type Finding, type NotReviewed, type Report, type ReviewerRecord, SEVERITIES } from "../../finding/report.ts";
import { describeCoverage, groupGaps } from "../coverage.ts";
import { formatCalls, formatCost, formatDuration, formatPlace, formatTokens } from "../figures.ts";
import { listRuleFiles } from "../rule-files.ts";
import { forecastHeadline, headline, listedDrops, reviewerWarnings, stateOf } from "../verdict.ts";
import { alert, bullets, paragraphs, table } from "./blocks.ts";
import { findingMarkdown } from "./finding.ts";
import { markdownCode, markdownLine, markdownProse } from "./text.ts";

const section = (title: string, body: string): string => body && `## ${title}\n\n${body}`;

export const reviewerTable = (reviewers: readonly Omit<ReviewerRecord, "reason">[]): string =>
  table(
    ["Reviewer", "Status", "Calls", "Tokens", "Cost", "Time"],
    reviewers.map((reviewer) => [
      markdownLine(reviewer.name),
      reviewer.status,
      formatCalls(reviewer),
      formatTokens(reviewer),
      markdownLine(formatCost(reviewer.costUsd)),
      formatDuration(reviewer.ms),
    ]),
  );

export function renderMarkdownReport(report: Report): string {
  const findings = SEVERITIES.flatMap((severity) => report.findings.filter((finding) => finding.severity === severity));
  const coverage = describeCoverage(report);
  const dropped = listedDrops(report).map((entry) => {
    const text = markdownLine(`${entry.title} (${entry.reviewer}: ${entry.reason})`);
    return entry.file ? `${markdownCode(formatPlace(entry))} ${text}` : text;
  });
  const fixed = (report.sinceLast?.fixed ?? []).map(
    (entry) => `${entry.file ? `${markdownCode(formatPlace(entry))} ` : ""}${markdownLine(entry.title)}`,
  );
  return paragraphs([
    "# Quorum review",
    `**${markdownLine(headline(report))}**${coverage ? ` ${coverage}.` : ""}`,
    ...reviewerWarnings(report).map((warning) => alert("WARNING", markdownLine(warning))),
    report.summary === headline(report) ? "" : markdownProse(report.summary),
    section("Findings", paragraphs(findings.map((finding) => renderFinding(finding, stateOf(report, finding))))),
    section("Fixed", bullets(fixed)),
    section("Reviewers", reviewerTable(report.reviewers)),
    section("Rules", listRuleFiles(report, markdownCode)),
    section("Dropped", bullets(dropped)),
    gapSection(report.coverage.notReviewed),
    section("Notes", bullets(report.notices.map(markdownLine))),
  ]);
}

function renderFinding(finding: Finding, state: string | undefined): string {
  const place = finding.file && markdownCode(formatPlace(finding)) + (finding.deleted ? " (deleted lines)" : "");
  return findingMarkdown(undefined, finding, { place: [place, state].filter(Boolean).join(" · ") });
}

function gapSection(notReviewed: readonly NotReviewed[]): string {
  const gaps = groupGaps(notReviewed).map(({ reason, files, unnamed }) => {
    return `${files.map(markdownCode).join(", ")}${unnamed ? ` and ${unnamed} more` : ""} (${markdownLine(reason)})`;
  });
  return section("Not reviewed", bullets(gaps));
}

export function renderMarkdownForecast(forecast: Forecast): string {
  const batches = forecast.batches.map(({ files, changedLines, evidence }) => {
    const related = evidence.map(({ file, lines }) => `${countOf(lines, "more line")} of ${markdownCode(file)}`);
    const batch = `${files.map(markdownCode).join(", ")} (${countOf(changedLines, "changed line")})`;
    return related.length > 0 ? `${batch}, with ${related.join(", ")}` : batch;
  });
  const reviewers = forecast.reviewers.map((reviewer) => [
    markdownLine(reviewer.name),
    formatCalls(reviewer),
    formatNumber(reviewer.inputTokens),
    markdownLine(formatCost(reviewer.costUsd)),
  ]);
  return paragraphs([
    "# Quorum dry run",
    markdownLine(forecastHeadline(forecast)),
    section("Batches", bullets(batches)),
    section("Reviewers", table(["Reviewer", "Calls", "Input tokens", "Likely cost"], reviewers)),
    section("Rules", listRuleFiles(forecast, markdownCode)),
    gapSection(forecast.notReviewed),
    section("Notes", bullets(forecast.notices.map(markdownLine))),
  ]);
}
