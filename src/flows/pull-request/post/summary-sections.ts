import { formatNumber, shorten } from "../../../base/text/text.ts";
import type { ChangedSymbol, NotReviewed, Report } from "../../../finding/report.ts";
import { describeCoverage, groupGaps } from "../../../render/coverage.ts";
import { formatCost, totalCost } from "../../../render/figures.ts";
import { dotted, fitBody } from "../../../render/markdown/blocks.ts";
import type { Dialect } from "../../../render/markdown/dialect.ts";
import { renderMermaid } from "../../../render/markdown/impact-mermaid.ts";
import { reviewerTable } from "../../../render/markdown/report.ts";
import { markdownBlock, markdownCode, markdownLine } from "../../../render/markdown/text.ts";
import { listRuleFiles } from "../../../render/rule-files.ts";
import type { Recap } from "../memory/memory.ts";

/** A section that opens on a click. Empty without parts. The label is ours, never foreign text. */
export const folded = (dialect: Dialect, label: string, parts: readonly string[], room: number): string =>
  parts.some(Boolean)
    ? fitBody(dialect, { head: [`<details><summary>${label}</summary>`], parts, tail: ["</details>"] }, room)
    : "";

const MOST_SYMBOLS_DRAWN = 8;

/** A diagram helps where callers must follow: a definition was removed, or its signature changed. */
export function callerSection(dialect: Dialect, symbols: readonly ChangedSymbol[]): string {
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
  return folded(dialect, "Affected callers", [diagram], Number.POSITIVE_INFINITY);
}

/** Real gaps are in plain sight, and files that need no review are folded away. */
export function gapSection(dialect: Dialect, notReviewed: readonly NotReviewed[], room: number): string {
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
  if (gaps.every(({ byDesign }) => byDesign))
    return folded(dialect, "Not reviewed: files that need no review", parts, room);
  return fitBody(dialect, { head: ["### Not reviewed"], parts }, room);
}

export function reviewerSection(dialect: Dialect, recap: Recap, report: Report, room: number): string {
  const isFirstCost = recap.costUsd === totalCost(recap.reviewers.map(({ costUsd }) => costUsd));
  const cost =
    recap.reviewers.length > 0 &&
    `${formatCost(recap.costUsd)}${isFirstCost || recap.costUsd === null ? "" : " for all pushes"}`;
  const footer = dotted([describeCoverage(report), `at ${recap.head.slice(0, 7)}`, cost]);
  const notes = report.notices.map((notice) => dialect.alert("NOTE", markdownLine(shorten(notice, 600))));
  const rules = listRuleFiles(report, (file) => markdownCode(shorten(file, 200)));
  const reviewers = folded(
    dialect,
    "Reviewers and cost",
    [reviewerTable(recap.reviewers), ...(rules ? [`Rules: ${rules}`] : [])],
    room / 2,
  );
  return fitBody(dialect, { parts: notes, tail: [reviewers, `<sub>${markdownLine(footer)}</sub>`] }, room);
}
