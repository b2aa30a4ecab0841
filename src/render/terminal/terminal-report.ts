import { MASK } from "../../base/secrets/mask.ts";
import { shorten } from "../../base/text/text.ts";
import { otherTitles } from "../../finding/identity/other-titles.ts";
import { isFixTested, testOf } from "../../finding/proof.ts";
import { CHECKS, type Finding, type NotReviewed, type Report, SEVERITIES } from "../../finding/report.ts";
import { describeCoverage, groupGaps } from "../coverage.ts";
import { formatCalls, formatCost, formatDuration, formatTokens, totalCost } from "../figures.ts";
import { printableLine } from "../log-text.ts";
import { listOtherPlaces } from "../places.ts";
import { listRuleFiles } from "../rule-files.ts";
import { describeSupport } from "../support.ts";
import { headline, listedDrops, reviewersOfNote, reviewerWarnings, stateOf } from "../verdict.ts";
import { codeFrame, fixFrame } from "./code-frame.ts";
import { columns, hang, joinBlocks, prose, section, widthOf } from "./layout.ts";
import { nameFinding, pathFrom, placeFrom } from "./paths.ts";
import { proofLines } from "./proof.ts";
import { paint, type Screen } from "./screen.ts";

export type View = Screen &
  Readonly<{
    /** The folder that the reader is in, from the repository's root. Paths are shown from there. */
    folder: string;
    /** Whether `fix` and `dismiss` know these findings. */
    hints: boolean;
    /** No finding is folded, and each has all its places and the cross-check's reasoning. */
    inFull?: boolean;
  }>;

const MIN_TITLE_WIDTH = 24;
const SEVERITY_COLOURS = { critical: "red", warning: "yellow", info: "blue" } as const;
const STATUS_MARKS = { ok: ["green", "✓"], failed: ["red", "✗"], skipped: ["yellow", "-"] } as const;

/** The outcome comes last, where a terminal's reader is when the output ends. */
export function renderTerminalReport(report: Report, view: View, ownOutcome?: string): string {
  const findings = SEVERITIES.flatMap((severity) => report.findings.filter((finding) => finding.severity === severity));
  const isFolded = ({ severity, proof }: Finding): boolean =>
    severity === "info" && !view.inFull && !(proof && ownOutcome);
  const fixed = (report.sinceLast?.fixed ?? []).flatMap((finding) =>
    hang(view, `  ${paint(view, "green", "✓")} `, prose(view, nameFinding(view.folder, finding))),
  );
  const dropped = listedDrops(report).flatMap((entry) => {
    const what = [placeFrom(view.folder, entry), printableLine(entry.title)].filter(Boolean).join("  ");
    const why = printableLine(`(${entry.reviewer}: ${entry.reason})`);
    return hang(view, "  - ", `${what} ${paint(view, "dim", why)}`);
  });
  return joinBlocks([
    report.summary.trim() && report.summary !== headline(report) ? hang(view, "", prose(view, report.summary)) : [],
    ...findings
      .filter((finding) => !isFolded(finding))
      .flatMap((finding) => findingBlocks(finding, view, stateOf(report, finding))),
    foldedBlock(findings.filter(isFolded), view, report),
    section(view, "Fixed", fixed),
    section(view, "Reviewers", reviewerRows(report, view)),
    ruleSection(report, view),
    section(view, "Dropped", dropped),
    gapSection(report.coverage.notReviewed, view),
    [...labelled(view, "Warning", reviewerWarnings(report)), ...labelled(view, "Note", report.notices)],
    ownOutcome ? [paint(view, "bold", ownOutcome)] : outcome(report, view),
  ]);
}

/** Each in full, with all its places. */
export const renderTerminalFindings = (findings: readonly Finding[], view: View): string =>
  joinBlocks(findings.flatMap((finding) => findingBlocks(finding, { ...view, inFull: true })));

const severityMark = ({ severity }: Finding, view: View): string =>
  paint(view, ["bold", SEVERITY_COLOURS[severity]], `● ${severity}`);

function crossCheckLines({ crossCheck, crossCheckNote: note }: Finding, view: View): string[] {
  if (!note || !view.inFull) return [];
  const lead = `Cross-check by ${printableLine(note.reviewer)}${crossCheck === "unsure" ? ", unsure" : ""}:`;
  return hang(view, "  ", `${paint(view, "bold", lead)} ${prose(view, note.reason)}`);
}

/** One line each. Only the title is cut to fit the screen, since the place and the id are for copying. */
function foldedBlock(findings: readonly Finding[], view: View, report: Report): string[] {
  const lines = findings.map((finding) => {
    const more = finding.alsoAt.length > 0 ? ` (+${finding.alsoAt.length})` : "";
    const place = finding.file === null ? "" : paint(view, "underline", placeFrom(view.folder, finding)) + more;
    const id = paint(view, "dim", printableLine(finding.id));
    const lead = [severityMark(finding, view), id, place, stateOf(report, finding)].filter(Boolean).join("  ");
    const room = Math.max(view.width - widthOf(lead) - 2, MIN_TITLE_WIDTH);
    return `${lead}  ${prose(view, shorten(printableLine(finding.title), room))}`;
  });
  const way = view.hints ? "quorum show [ID]" : "--format markdown";
  return lines.length > 0 ? [...lines, ...hang(view, "  ", paint(view, "dim", `In full: ${way}`))] : [];
}

function otherPlaceLines(finding: Finding, view: View, most: number | undefined): string[] {
  const places = listOtherPlaces(finding, (place) => paint(view, "underline", placeFrom(view.folder, place)), most);
  return places.length > 0 ? [`  ${paint(view, "bold", "Also at:")}`, ...places.map((place) => `    ${place}`)] : [];
}

function commandsFor(finding: Finding, id: string, showsFix: boolean): string {
  const canApply = showsFix && finding.quote && !finding.quote.includes(MASK);
  const fix = testOf(finding) ? `quorum fix --with-test ${id}` : canApply && `quorum fix ${id}`;
  const ask = finding.support !== "checked" && `quorum ask ${id} "…"`;
  return [fix, `quorum dismiss ${id}`, ask].filter(Boolean).join(" · ");
}

function findingBlocks(finding: Finding, view: View, state?: string): string[][] {
  const { inFull = false } = view;
  const colour = SEVERITY_COLOURS[finding.severity];
  const place = paint(view, "underline", placeFrom(view.folder, finding)) + (finding.deleted ? " (deleted lines)" : "");
  const support = paint(view, finding.support === "single" ? "dim" : "green", printableLine(describeSupport(finding)));
  const fix = fixFrame(view, finding);
  const id = printableLine(finding.id);
  const severity = severityMark(finding, view);
  return [
    [
      ...hang(view, `${severity}  `, paint(view, "bold", prose(view, printableLine(finding.title)))),
      ...hang(view, "  ", [place, paint(view, "bold", state ?? ""), support].filter(Boolean).join(" · ")),
    ],
    codeFrame(view, finding, colour),
    [
      ...(finding.description.trim() && finding.description !== finding.title
        ? hang(view, "  ", prose(view, finding.description))
        : []),
      ...(finding.impact ? hang(view, "  ", `${paint(view, "bold", "Impact:")} ${prose(view, finding.impact)}`) : []),
      ...otherTitles(finding).flatMap((title) =>
        hang(view, "  ", `${paint(view, "bold", "Also:")} ${prose(view, printableLine(title))}`),
      ),
      ...otherPlaceLines(finding, view, inFull ? Number.POSITIVE_INFINITY : undefined),
      ...crossCheckLines(finding, view),
      ...(fix.length > 0 ? [`  ${paint(view, "bold", isFixTested(finding) ? "Tested fix:" : "Fix:")}`, ...fix] : []),
      ...proofLines(finding, view, inFull),
      ...hang(view, "  ", paint(view, "dim", view.hints ? commandsFor(finding, id, fix.length > 0) : `id ${id}`)),
    ],
  ];
}

function reviewerRows(report: Report, view: View): string[] {
  const rows = reviewersOfNote(report).map((reviewer) => {
    const [colour, mark] = STATUS_MARKS[reviewer.status];
    const name = `  ${paint(view, colour, mark)} ${printableLine(reviewer.name)}`;
    const tokens = reviewer.inputTokens + reviewer.outputTokens > 0 ? `tokens ${formatTokens(reviewer)}` : "";
    const figures = [formatCalls(reviewer), tokens, formatCost(reviewer.costUsd), formatDuration(reviewer.ms)];
    const didWork = reviewer.name !== CHECKS && reviewer.calls + reviewer.cachedCalls > 0;
    return [name, ...figures.map((figure) => (didWork ? paint(view, "dim", figure) : ""))];
  });
  return fitRows(view, rows);
}

/** A table where it fits, and wrapped rows where it does not. */
export function fitRows(view: Screen, rows: readonly (readonly string[])[]): string[] {
  const table = columns(rows);
  if (table.every((line) => hang(view, "", line).length === 1)) return table;
  return rows.flatMap(([name = "", ...cells]) => {
    const rest = cells.filter(Boolean).join(" · ");
    return [name, ...(rest ? hang(view, "    ", rest) : [])];
  });
}

export function ruleSection(report: Pick<Report, "rules">, view: View): string[] {
  const files = listRuleFiles(report, (file) => pathFrom(view.folder, file));
  return section(view, "Rules", files ? hang(view, "  ", files) : []);
}

export function gapSection(notReviewed: readonly NotReviewed[], view: View): string[] {
  const lines = groupGaps(notReviewed).flatMap(({ reason, byDesign, files, unnamed }) => {
    const names = files.map((file) => pathFrom(view.folder, file)).join(", ") + (unnamed ? ` and ${unnamed} more` : "");
    return hang(view, "  - ", `${names} ${paint(view, byDesign ? "dim" : "yellow", `(${printableLine(reason)})`)}`);
  });
  return section(view, "Not reviewed", lines);
}

export const labelled = (view: Screen, label: string, texts: readonly string[]): string[] =>
  texts.flatMap((text) => hang(view, `${paint(view, "yellow", `${label}:`)} `, prose(view, text)));

function outcome(report: Report, view: View): string[] {
  const coverage = describeCoverage(report);
  const cost = totalCost(report.reviewers.map((reviewer) => reviewer.costUsd));
  const figures = coverage && `${coverage}, in ${formatDuration(report.ms)}${cost ? `, for ${formatCost(cost)}` : ""}.`;
  const verdict = paint(view, ["bold", outcomeColour(report)], printableLine(headline(report)));
  const parts = [verdict, paint(view, "dim", figures ?? "")];
  const together = hang(view, "", parts.join(" "));
  return together.length === 1 ? together : parts.filter(Boolean).flatMap((part) => hang(view, "", part));
}

function outcomeColour({ status, findings }: Report): "red" | "green" | "yellow" {
  if (status === "failed" || findings.some((finding) => finding.severity === "critical")) return "red";
  return status === "reviewed" && findings.length === 0 ? "green" : "yellow";
}
