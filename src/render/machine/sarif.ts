import manifest from "../../../package.json" with { type: "json" };
import { unique } from "../../base/collections.ts";
import { linesOfFix } from "../../finding/fix-lines.ts";
import { type Finding, type Report, votersOf } from "../../finding/report.ts";
import { headline, reviewerWarnings } from "../verdict.ts";
import { findingMessage, markdownMessage, SAME_CAUSE } from "./finding-message.ts";

const LEVELS = { critical: "error", warning: "warning", info: "note" } as const;

/** A lone surrogate would make `encodeURIComponent` throw. */
const artifactOf = (file: string): object => ({
  uri: Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/"),
  uriBaseId: "%SRCROOT%",
});

/** In SARIF's plain text, `[text](1)` is a link. */
const plainText = (text: string): string => text.replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]");

const notification = (level: string, text: string): object => ({ level, message: { text: plainText(text) } });

/** SARIF 2.1.0. A category is a rule, and whatever is not a finding is a notification of the invocation. */
export function toSarif(report: Report): object {
  const rules = unique(report.findings.map((finding) => finding.category));
  const statusLevel = {
    reviewed: "note",
    skipped: "note",
    partial: "warning",
    "checks-only": "warning",
    failed: "error",
  };
  const notifications = [
    notification(statusLevel[report.status], headline(report)),
    ...[...reviewerWarnings(report), ...report.notices].map((text) => notification("warning", text)),
    ...report.coverage.notReviewed.map(({ file, reason, byDesign }) => ({
      ...notification(byDesign ? "note" : "warning", `Not reviewed: ${reason}`),
      locations: [{ physicalLocation: { artifactLocation: artifactOf(file) } }],
    })),
  ];
  const driver = {
    name: "Quorum",
    semanticVersion: manifest.version,
    rules: rules.map((id) => ({ id, shortDescription: { text: `Code review: ${id}` } })),
  };
  const run = {
    tool: { driver },
    invocations: [{ executionSuccessful: report.status !== "failed", toolExecutionNotifications: notifications }],
    columnKind: "utf16CodeUnits",
    results: report.findings.map((finding) => toResult(finding, rules.indexOf(finding.category))),
    properties: { status: report.status },
  };
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
}

function toResult(finding: Finding, ruleIndex: number): object {
  const { file, line, endLine, quote, severity, confidence, support, confirmedBy } = finding;
  const snippet = quote && !finding.deleted ? { text: quote } : undefined;
  const region = line ? { startLine: line, endLine: endLine ?? line, snippet } : undefined;
  return {
    ruleId: finding.category,
    ruleIndex,
    level: LEVELS[severity],
    message: { text: findingMessage(finding, plainText), markdown: markdownMessage(finding) },
    locations: file ? [{ physicalLocation: { artifactLocation: artifactOf(file), region } }] : [],
    relatedLocations: toRelatedLocations(finding),
    partialFingerprints: { "quorumId/v1": finding.id },
    fixes: toFixes(finding),
    properties: {
      severity,
      confidence,
      support,
      foundBy: votersOf(finding),
      confirmedBy,
      proof: finding.proof ?? undefined,
    },
  };
}

function toRelatedLocations({ alsoAt }: Finding): object[] | undefined {
  if (alsoAt.length === 0) return undefined;
  return alsoAt.map(({ file, line }, index) => ({
    id: index + 1,
    physicalLocation: { artifactLocation: artifactOf(file), region: { startLine: line } },
    message: { text: SAME_CAUSE },
  }));
}

function toFixes({ file, line, quote, fix }: Finding): object[] | undefined {
  if (!file || !line || !quote || fix === null) return undefined;
  const { before, after } = linesOfFix(quote, fix);
  // A region of whole lines leaves out the last line break, which a deletion must take too.
  const end =
    after.length > 0 ? { endLine: line + before.length - 1 } : { endLine: line + before.length, endColumn: 1 };
  const replacement = { deletedRegion: { startLine: line, ...end }, insertedContent: { text: after.join("\n") } };
  return [{ artifactChanges: [{ artifactLocation: artifactOf(file), replacements: [replacement] }] }];
}
