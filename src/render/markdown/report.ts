import { countOf, formatNumber } from "../../base/text.ts";
import type { Forecast } from "../../finding/forecast.ts";
import { otherTitles } from "../../finding/identity/other-titles.ts";
import { type Finding, type NotReviewed, type Report, SEVERITIES } from "../../finding/report.ts";
import { describeCoverage, groupGaps } from "../coverage.ts";
import { formatCalls, formatCost, formatDuration, formatPlace, formatTokens } from "../figures.ts";
import { fixDiff } from "../fix-diff.ts";
import { describeSupport } from "../support.ts";
import { forecastHeadline, headline, reviewerWarnings } from "../verdict.ts";
import { markdownBlock, markdownCode, markdownLine, markdownProse, tableCell } from "./text.ts";

const paragraphs = (parts: readonly (string | null | undefined)[]): string => parts.filter(Boolean).join("\n\n");
const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");
const section = (title: string, body: string): string => body && `## ${title}\n\n${body}`;

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const all = [header, header.map(() => "---"), ...rows];
  return rows.length > 0 ? all.map((row) => `| ${row.map(tableCell).join(" | ")} |`).join("\n") : "";
}

export function renderMarkdownReport(report: Report): string {
  const findings = SEVERITIES.flatMap((severity) => report.findings.filter((finding) => finding.severity === severity));
  const coverage = describeCoverage(report);
  const reviewers = report.reviewers.map((reviewer) => [
    markdownLine(reviewer.name),
    reviewer.status,
    formatCalls(reviewer),
    formatTokens(reviewer),
    markdownLine(formatCost(reviewer.costUsd)),
    formatDuration(reviewer.ms),
  ]);
  const dropped = report.dropped.map((entry) => {
    const text = markdownLine(`${entry.title} (${entry.reviewer}: ${entry.reason})`);
    return entry.file ? `${markdownCode(formatPlace(entry))} ${text}` : text;
  });
  return paragraphs([
    "# Quorum review",
    `**${markdownLine(headline(report))}**${coverage ? ` ${coverage}.` : ""}`,
    ...reviewerWarnings(report).map((warning) => `> [!WARNING]\n> ${markdownLine(warning)}`),
    report.summary === headline(report) ? "" : markdownProse(report.summary),
    section("Findings", paragraphs(findings.map(renderFinding))),
    section("Reviewers", table(["Reviewer", "Status", "Calls", "Tokens", "Cost", "Time"], reviewers)),
    section("Dropped", bullets(dropped)),
    gapSection(report.coverage.notReviewed),
    section("Notes", bullets(report.notices.map(markdownLine))),
  ]);
}

function renderFinding(finding: Finding): string {
  const place = finding.file && markdownCode(formatPlace(finding)) + (finding.deleted ? " (deleted lines)" : "");
  const diff = fixDiff(finding).map(({ sign, text }) => sign + text);
  return paragraphs([
    `### ${finding.severity.replace(/^./, (first) => first.toUpperCase())}: ${markdownLine(finding.title)}`,
    [place, markdownLine(describeSupport(finding)), `id ${markdownCode(finding.id)}`].filter(Boolean).join(" · "),
    finding.quote && diff.length === 0 ? markdownBlock(finding.quote) : "",
    finding.description === finding.title ? "" : markdownProse(finding.description),
    finding.impact && `**Impact:** ${markdownProse(finding.impact)}`,
    ...otherTitles(finding).map((title) => `**Also:** ${markdownLine(title)}`),
    diff.length > 0 ? markdownBlock(diff.join("\n"), "diff") : "",
  ]);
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
    gapSection(forecast.notReviewed),
    section("Notes", bullets(forecast.notices.map(markdownLine))),
  ]);
}
