import { unique } from "../../base/collections.ts";
import { countOf, listOf, shorten } from "../../base/text/text.ts";
import { otherTitles } from "../../finding/identity/other-titles.ts";
import type { Finding, Place } from "../../finding/report.ts";
import { formatPlace } from "../figures.ts";
import { fixDiff } from "../fix-diff.ts";
import { listOtherPlaces } from "../places.ts";
import { describeSupport } from "../support.ts";
import { dotted, paragraphs, shortenedNotice } from "./blocks.ts";
import type { Dialect } from "./dialect.ts";
import { proofMarkdown } from "./proof.ts";
import { markdownBlock, markdownCode, markdownLine, markdownProse } from "./text.ts";

/** `commit` is the one in which the finding's places hold. */
type FindingInCommit = Finding & Readonly<{ commit?: string }>;

const ALERTS = { critical: "CAUTION", warning: "WARNING", info: "NOTE" } as const;
export const SEVERITY_LABELS = { critical: "Critical", warning: "Warning", info: "Info" } as const;

/** On a code host one finding must always fit in a comment, and escaping can make a text five times as long. */
const LONGEST = { title: 300, description: 5000, impact: 1000, places: 8000, fix: 10_000 };

export const titleMarkdown = ({ title }: Pick<Finding, "title">): string => markdownLine(shorten(title, LONGEST.title));

/** `file:line`, linked to the lines as they stand in that commit. Empty for a finding without a place. */
export const placeMarkdown = (dialect: Dialect, commit: string, finding: Finding): string =>
  finding.file ? `[${markdownCode(formatPlace(finding))}](${dialect.linesUrl(commit, finding.file, finding)})` : "";

/** Links where the commit is known and they fit, since a long path makes a far longer address. */
export function otherPlacesMarkdown(dialect: Dialect | undefined, finding: FindingInCommit, listed?: number): string {
  const { alsoAt, commit } = finding;
  if (alsoAt.length === 0) return "";
  const list = (show: (place: Place) => string, most = listed): string =>
    `**Also at:** ${listOtherPlaces(finding, show, most).join(", ")}`;
  if (!dialect) return list((place) => markdownCode(formatPlace(place)), alsoAt.length);
  const links = commit && list((place) => placeMarkdown(dialect, commit, { ...finding, ...place, endLine: null }));
  return links && links.length <= LONGEST.places
    ? links
    : list((place) => markdownCode(shorten(formatPlace(place), LONGEST.title)));
}

/**
 * One finding: what is wrong, the fix, and who says so. In a host's dialect it is a comment, cut to fit. Without one it
 * is a section of a document, with nothing cut.
 * `place` is Markdown that says where it is. `suggestion` is a block that stands in for the fix's diff.
 */
export function findingMarkdown(
  dialect: Dialect | undefined,
  finding: FindingInCommit,
  { place, suggestion }: Readonly<{ place?: string; suggestion?: string }> = {},
): string {
  const { severity, title, description, impact, quote } = finding;
  const line = (text: string): string => (dialect ? titleMarkdown({ title: text }) : markdownLine(text));
  const prose = (text: string, longest: number): string =>
    dialect && text.length > longest
      ? paragraphs([markdownProse(shorten(text, longest)), shortenedNotice(dialect)])
      : markdownProse(text);
  const diff = fixDiff(finding).map(({ sign, text }) => sign + text);
  const fix = diff.length > 0 ? markdownBlock(diff.join("\n"), "diff") : "";
  const isFixTooLong = dialect && fix.length > LONGEST.fix;
  const explanation = paragraphs([
    description !== title && prose(description, LONGEST.description),
    impact && `**Impact:** ${prose(impact, LONGEST.impact)}`,
    ...otherTitles(finding).map((other) => `**Also:** ${line(other)}`),
    otherPlacesMarkdown(dialect, finding),
    suggestion ?? (isFixTooLong ? `*The fix is too long to show: ${countOf(diff.length, "line")}.*` : fix),
    proofMarkdown(finding, dialect !== undefined),
  ]);
  const label = SEVERITY_LABELS[severity];
  if (!dialect) {
    return paragraphs([
      `### ${label}: ${line(title)}`,
      dotted([place, markdownLine(describeSupport(finding)), `id ${markdownCode(finding.id)}`]),
      quote && !fix && markdownBlock(quote),
      explanation,
    ]);
  }
  const lenses = unique(finding.sources.flatMap(({ lens }) => lens ?? []));
  const lensNames = lenses.length > 0 && `${lenses.length > 1 ? "lenses" : "lens"}: ${listOf(lenses)}`;
  return paragraphs([
    dialect.alert(ALERTS[severity], dotted([`**${label}:** ${line(title)}`, place])),
    explanation,
    `<sub>Quorum · ${markdownLine(dotted([describeSupport(finding), lensNames]))}</sub>`,
  ]);
}
