import { linesOfFix } from "../../finding/fix-lines.ts";
import type { Finding, Report } from "../../finding/report.ts";
import { markdownMessage, SAME_CAUSE } from "./finding-message.ts";

const SEVERITY_NAMES = { critical: "ERROR", warning: "WARNING", info: "INFO" } as const;

/** Reviewdog's diagnostic format. Reviewdog posts a message as it is, so each is safe Markdown. */
export const toRdjson = (report: Report): object => ({
  source: { name: "quorum" },
  diagnostics: report.findings.map(toDiagnostic),
});

/** Without columns, a range is whole lines and includes its last. */
const linesFrom = (first: number, last: number): object => ({ start: { line: first }, end: { line: last } });

function toDiagnostic(finding: Finding): object {
  const { file, line, endLine, alsoAt, quote, fix } = finding;
  const related = alsoAt.map((place) => ({
    message: SAME_CAUSE,
    location: { path: place.file, range: linesFrom(place.line, place.line) },
  }));
  const lines = quote && fix !== null ? linesOfFix(quote, fix) : undefined;
  return {
    message: markdownMessage(finding),
    location: file ? { path: file, range: line ? linesFrom(line, endLine ?? line) : undefined } : undefined,
    related_locations: related.length > 0 ? related : undefined,
    severity: SEVERITY_NAMES[finding.severity],
    code: { value: finding.category.replace(/[^\w-]+/g, "-") },
    suggestions:
      line && lines
        ? [{ range: linesFrom(line, line + lines.before.length - 1), text: lines.after.join("\n") }]
        : undefined,
  };
}
