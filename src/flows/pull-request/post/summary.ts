import { sum } from "../../../base/collections.ts";
import { countOf, listOf, shorten } from "../../../base/text/text.ts";
import { byImportance } from "../../../finding/order.ts";
import type { Report } from "../../../finding/report.ts";
import { bullets, dotted, fitBody, paragraphs, shortenedNotice } from "../../../render/markdown/blocks.ts";
import type { Dialect } from "../../../render/markdown/dialect.ts";
import {
  findingMarkdown,
  otherPlacesMarkdown,
  placeMarkdown,
  SEVERITY_LABELS,
  titleMarkdown,
} from "../../../render/markdown/finding.ts";
import { markdownCode, markdownLine, markdownProse } from "../../../render/markdown/text.ts";
import { describeSupport } from "../../../render/support.ts";
import { headline, reviewerWarnings } from "../../../render/verdict.ts";
import { isOpen, type Tracked } from "../../tracking/tracked.ts";
import type { Recap } from "../memory/memory.ts";
import { callerSection, folded, gapSection, reviewerSection } from "./summary-sections.ts";

/** All that the summary shows. */
export type SummaryContent = Readonly<{
  dialect: Dialect;
  /** This run's report. */
  report: Report;
  /** Why there was no review at all, if there was none. */
  failure?: string | undefined;
  recap: Recap;
  findings: readonly Tracked[];
  /** The address of each finding's inline comment, by id. */
  links: ReadonlyMap<string, string>;
  /** What went wrong with the host. */
  problems: readonly string[];
}>;

const LINES_IN_BLOCK = 10;
const MOST_WARNINGS = 6;

/** The verdict on all open findings. If no model read anything this time, the older findings are counted apart. */
export function verdictOf({ report, findings, failure }: SummaryContent): string {
  const open = findings.filter(isOpen);
  if (report.status === "reviewed" || report.status === "partial") return headline({ ...report, findings: open });
  const proven = failure ? [] : open.filter(({ support }) => support === "checked");
  const older = open.length - proven.length;
  const outcome = failure ? "The review failed." : headline({ ...report, findings: proven });
  return older > 0 ? `${outcome} Still open from earlier reviews: ${countOf(older, "finding")}.` : outcome;
}

export const warningsOf = ({ failure, report, problems }: SummaryContent): string[] => [
  ...(failure ? [failure] : []),
  ...reviewerWarnings(report),
  ...problems,
];

/** `marker` is for the comment. A CI job's summary page shows the same text without one. */
export function renderSummary(content: SummaryContent, marker = "", limit = content.dialect.bodyLimit): string {
  const { dialect, report, recap, links } = content;
  const findings = content.findings.toSorted(byImportance);
  const inState = (state: Tracked["state"]): Tracked[] => findings.filter((finding) => finding.state === state);
  const [fixed, dismissed] = [inState("fixed"), inState("dismissed")];
  const withdrawn = dismissed.filter(({ isWithdrawn }) => isWithdrawn).length;
  const counts = { fixed: fixed.length, dismissed: dismissed.length - withdrawn, withdrawn };
  const closed = Object.entries(counts).flatMap(([state, count]) => (count > 0 ? `${count} ${state}` : []));
  const tally = closed.length > 0 ? ` Earlier findings: ${listOf(closed)}.` : "";
  const warnings = warningsOf(content)
    .slice(0, MOST_WARNINGS)
    .map((text) => markdownLine(shorten(text, 600)));
  const opening = [
    `**${markdownLine(shorten(verdictOf(content), 600))}**${tally}`,
    warnings.length > 0 ? dialect.alert("WARNING", paragraphs(warnings)) : "",
    markdownProse(recap.overview),
    recap.latest && `**Latest push:** ${markdownProse(recap.latest)}`,
  ];
  const top = fitBody(dialect, { parts: opening }, 8000);

  const room = limit - marker.length - top.length;
  const open = inState("open");
  const major = open.filter(({ severity }) => severity !== "info");
  const minor = open.filter(({ severity }) => severity === "info").map((finding) => minorFinding(content, finding));
  const fixedLines = fixed.map((each) => `- ✅ ${linkedTitle(content, each)}, fixed in ${each.fixedIn?.slice(0, 7)}`);
  // These have no thread to resolve, and a false one must not block a required check for good.
  const codes = open
    .filter(({ id }) => !links.has(id))
    .map((finding) => `- ${markdownCode(`👎 ${finding.id}`)} ${titleMarkdown(finding)}`);
  const tail = [
    gapSection(dialect, report.coverage.notReviewed, room / 5),
    reviewerSection(dialect, recap, report, room / 5),
  ];
  const parts = [
    ...openSection(content, major, (room - tail.join().length) * 0.8),
    folded(dialect, countOf(minor.length, "minor finding"), minor, room / 4),
    callerSection(dialect, report.symbols),
    folded(dialect, `${fixed.length} fixed`, fixedLines, room / 10),
    folded(dialect, "To dismiss a finding that has no thread, start a comment with its code", codes, room / 10),
  ];
  return fitBody(dialect, { head: [marker, "## Quorum review", top], parts, tail }, limit);
}

const linkedTitle = ({ links }: SummaryContent, finding: Tracked): string =>
  links.has(finding.id) ? `[${titleMarkdown(finding)}](${links.get(finding.id)})` : titleMarkdown(finding);

const MOST_PLACES_IN_LINE = 5;

/** The comment keeps the places that it was posted with, so this line tells those of the latest push. */
const findingLine = (content: SummaryContent, finding: Tracked): string =>
  dotted([
    `**${SEVERITY_LABELS[finding.severity]}:** ${linkedTitle(content, finding)}`,
    placeMarkdown(content.dialect, finding.commit, finding),
    markdownLine(describeSupport(finding)),
    otherPlacesMarkdown(content.dialect, finding, MOST_PLACES_IN_LINE),
  ]);

function minorFinding(content: SummaryContent, finding: Tracked): string {
  const { title, description } = finding;
  return paragraphs([
    findingLine(content, finding),
    description !== title && markdownProse(shorten(description, 1000)),
  ]);
}

/** Every finding gets at least a line. Those without an inline comment are shown in full, as far as `room` goes. */
function openSection(content: SummaryContent, open: readonly Tracked[], room: number): string[] {
  const { dialect, links } = content;
  const entries = open.map((finding) => ({ finding, line: findingLine(content, finding) }));
  const lines: string[] = [];
  const inFull: string[] = [];
  let left = room - sum(entries.map(({ line }) => line.length));
  for (const { finding, line } of entries) {
    const place = placeMarkdown(dialect, finding.commit, finding);
    const text = links.has(finding.id) ? line : findingMarkdown(dialect, finding, { place });
    left -= text.length - line.length;
    if (text !== line && left >= 0) inFull.push(text);
    else lines.push(line);
  }
  const blocks = lines.flatMap((_, at) => (at % LINES_IN_BLOCK ? [] : bullets(lines.slice(at, at + LINES_IN_BLOCK))));
  const notice = left < 0 ? shortenedNotice(dialect, "some findings show only their titles") : "";
  return open.length > 0 ? ["### Open findings", notice, ...blocks, ...inFull] : [];
}
