import { formatNumber, shorten } from "../../../base/text.ts";
import type { ChangedSymbol, NotReviewed, Report } from "../../../finding/report.ts";
import { fitBody } from "../../../hosts/github/body.ts";
import { describeCoverage, groupGaps } from "../../../render/coverage.ts";
import { formatCalls, formatCost, formatDuration, formatTokens, totalCost } from "../../../render/figures.ts";
import { renderMermaid } from "../../../render/markdown/impact-mermaid.ts";
import { markdownBlock, markdownCode, markdownLine, tableCell } from "../../../render/markdown/text.ts";
import type { Story } from "../memory/memory.ts";

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

/** A section that opens on a click. Empty without parts. The label is ours, never foreign text. */
export const folded = (label: string, parts: readonly string[], room: number): string =>
  parts.some(Boolean)
    ? fitBody({ head: [`<details><summary>${label}</summary>`], parts, tail: ["</details>"] }, room)
    : "";

const MOST_SYMBOLS_DRAWN = 8;

/** A diagram helps where callers must follow: a definition was removed, or its signature changed. */
export function callerSection(symbols: readonly ChangedSymbol[]): string {
  const drawn = symbols
    .toSorted((a, b) => Number(a.change === "body") - Number(b.change === "body"))
    .slice(0, MOST_SYMBOLS_DRAWN);
  if (drawn.length === 0) return "";
  const more =
    symbols.length > drawn.length
      ? `\n\nThe first ${drawn.length} of ${symbols.length} definitions. \`quorum impact\` lists all.`
      : "";
  const diagram = markdownBlock(renderMermaid(drawn).trimEnd(), "mermaid") + more;
  if (drawn.some(({ change }) => change !== "body")) return `### Affected callers\n\n${diagram}`;
  return folded("Affected callers", [diagram], Number.POSITIVE_INFINITY);
}

/** Real gaps are in plain sight, and files that need no review are folded away. */
export function gapSection(notReviewed: readonly NotReviewed[], room: number): string {
  const gaps = groupGaps(notReviewed);
  const parts = gaps.map(({ reason, files, unnamed }) => {
    let left = room / (2 * Math.min(gaps.length, 4));
    const named = files.map(markdownCode).filter((name) => {
      left -= name.length + 2;
      return left >= 0;
    });
    const more = files.length - named.length + unnamed;
    return `- ${named.join(", ")}${more > 0 ? ` and ${formatNumber(more)} more` : ""} (${markdownLine(shorten(reason, 300))})`;
  });
  if (gaps.every(({ byDesign }) => byDesign)) return folded("Not reviewed: files that need no review", parts, room);
  return fitBody({ head: ["### Not reviewed"], parts }, room);
}

export function reviewerSection(story: Story, report: Report, room: number): string {
  const rows = story.reviewers.map((reviewer) => [
    markdownLine(reviewer.name),
    reviewer.status,
    formatCalls(reviewer),
    formatTokens({ ...reviewer, reason: null }),
    markdownLine(formatCost(reviewer.costUsd)),
    formatDuration(reviewer.ms),
  ]);
  const header = ["Reviewer", "Status", "Calls", "Tokens", "Cost", "Time"];
  const table = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.map(tableCell).join(" | ")} |`);
  const isFirstCost = story.costUsd === totalCost(story.reviewers.map(({ costUsd }) => costUsd));
  const cost =
    rows.length > 0 && `${formatCost(story.costUsd)}${isFirstCost || story.costUsd === null ? "" : " for all pushes"}`;
  const footer = [describeCoverage(report), `at ${story.head.slice(0, 7)}`, cost].filter(Boolean).join(" · ");
  const notes = report.notices.map((notice) => `> [!NOTE]\n> ${markdownLine(shorten(notice, 600))}`);
  const reviewers = rows.length > 0 ? folded("Reviewers and cost", [table.join("\n")], room / 2) : "";
  return fitBody({ parts: notes, tail: [reviewers, `<sub>${markdownLine(footer)}</sub>`] }, room);
}
