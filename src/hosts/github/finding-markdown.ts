import { unique } from "../../base/collections.ts";
import { countOf, listOf, shorten } from "../../base/text.ts";
import { otherTitles } from "../../finding/identity/other-titles.ts";
import type { Finding } from "../../finding/report.ts";
import { formatPlace } from "../../render/figures.ts";
import { fixDiff } from "../../render/fix-diff.ts";
import { markdownBlock, markdownCode, markdownLine, markdownProse } from "../../render/markdown/text.ts";
import { describeSupport } from "../../render/support.ts";
import { permanentLink, type Site } from "./links.ts";

const ALERTS = { critical: "CAUTION", warning: "WARNING", info: "NOTE" } as const;
export const SEVERITY_LABELS = { critical: "Critical", warning: "Warning", info: "Info" } as const;

/** Escaping can make a text five times as long, and one finding must always fit in a body. */
const LONGEST = { title: 300, description: 5000, impact: 1000, fix: 10_000 };

export const paragraphs = (parts: readonly (string | null | undefined | false)[]): string =>
  parts.filter(Boolean).join("\n\n");

export const titleMarkdown = ({ title }: Pick<Finding, "title">): string => markdownLine(shorten(title, LONGEST.title));

/** `file:line`, linked to the lines as they stand in that commit. Empty for a finding without a place. */
export const placeMarkdown = (site: Site, commit: string, { file, line, endLine }: Finding): string =>
  file ? `[${markdownCode(formatPlace({ file, line }))}](${permanentLink(site, commit, { file, line, endLine })})` : "";

const prose = (text: string, length: number): string =>
  markdownProse(shorten(text, length)) + (text.length > length ? "\n\n*Shortened to fit GitHub's size limit.*" : "");

function fixMarkdown(finding: Finding): string {
  const diff = fixDiff(finding).map(({ sign, text }) => sign + text);
  const block = diff.length > 0 ? markdownBlock(diff.join("\n"), "diff") : "";
  return block.length > LONGEST.fix ? `*The fix is too long to show: ${countOf(diff.length, "line")}.*` : block;
}

/**
 * One finding: its severity as an alert, what is wrong, the fix, and who says so.
 * `place` is Markdown that says where it is. `suggestion` is a block that stands in for the fix's diff.
 */
export function findingMarkdown(
  finding: Finding,
  extras: Readonly<{ place?: string; suggestion?: string }> = {},
): string {
  const { severity, title, description, impact } = finding;
  const lenses = unique(finding.sources.flatMap(({ lens }) => lens ?? []));
  const credit = [
    describeSupport(finding),
    lenses.length > 0 && `${lenses.length > 1 ? "lenses" : "lens"}: ${listOf(lenses)}`,
  ];
  const place = extras.place ? ` · ${extras.place}` : "";
  return paragraphs([
    `> [!${ALERTS[severity]}]\n> **${SEVERITY_LABELS[severity]}:** ${titleMarkdown(finding)}${place}`,
    description !== title && prose(description, LONGEST.description),
    impact && `**Impact:** ${prose(impact, LONGEST.impact)}`,
    ...otherTitles(finding).map((other) => `**Also:** ${titleMarkdown({ title: other })}`),
    extras.suggestion ?? fixMarkdown(finding),
    `<sub>Quorum · ${markdownLine(credit.filter(Boolean).join(" · "))}</sub>`,
  ]);
}
