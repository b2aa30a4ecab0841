import type { ChangedFile } from "../change/changed-files.ts";
import { collapseSpaces } from "../text.ts";
import { isSameProblem } from "./merge/same-problem.ts";
import type { KnownFinding } from "./request.ts";

/** A lone bracket or keyword stands in too many places to tell one. */
function tellingLines(quote: string | null): string[] {
  const lines = (quote ?? "").split("\n").map(collapseSpaces);
  const telling = lines.filter((line) => /\w\W+\w/.test(line));
  return telling.length > 0 ? telling : [lines.join("\n")];
}

/** The same problem in the same code, though its lines may have moved and its wording changed. */
export function isKnownAs(finding: KnownFinding, known: KnownFinding): boolean {
  if (finding.id === known.id) return true;
  if (finding.file !== known.file) return false;
  const lines = tellingLines(known.quote);
  return tellingLines(finding.quote).some((line) => lines.includes(line)) && isSameProblem(finding, known);
}

export function followRenames(findings: readonly KnownFinding[], files: readonly ChangedFile[]): KnownFinding[] {
  const newPaths = new Map(files.map((file) => [file.before?.path, file.path]));
  return findings.map((finding) => ({ ...finding, file: newPaths.get(finding.file ?? "") ?? finding.file }));
}
