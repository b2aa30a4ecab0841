import { posix } from "node:path";
import { unique } from "../../base/collections.ts";
import { contextOf, depthOf, widened } from "../../base/text/enclosing.ts";
import { shorten } from "../../base/text/text.ts";

import type { KnownFinding } from "../../finding/identity/follow.ts";
import type { Finding, Place } from "../../finding/report.ts";
import { paragraphs, section } from "../prompts/compose.ts";
import { linesIn, renderLines, type ShownFile, shownPath } from "../source/hunks.ts";

export const LINES_AROUND_CLAIM = 15;
const CITATION = /(?<![\w./@-])(\w[\w./@-]*\.\w+):(\d{1,6})\b/g;
const MOST_CITATIONS = 4;
/** A name in backticks, before a bracket, or of several words. */
const NAME_IN_PROSE = /(?<=`)[A-Za-z_][\w.]*(?=[`(])|\b[A-Za-z_][\w.]*(?=\()|\b[a-z]+(?:[A-Z]|_[a-z])\w*/g;

export const namesInProse = (text: string): string[] => text.match(NAME_IN_PROSE) ?? [];

/** Who made the claim, and how sure they were, is left out: the checker should weigh the code alone. */
export const describeClaim = ({
  file,
  line,
  title,
  description,
  impact,
  quote,
  deleted,
  unmatched,
  rule,
}: KnownFinding & Partial<Finding>): string =>
  [
    `${shownPath(file ?? "")}:${line}: ${title}`,
    shorten(description, 2000),
    impact && `Consequence: ${shorten(impact, 500)}`,
    rule && `It is said to break the team's rule in ${shownPath(rule)}.`,
    unmatched && "The claim's own quote was not found in the file, so its line is a guess.",
    `${deleted ? "Removed code" : "Code"}:\n${shorten(quote ?? "", 2000)}`,
  ]
    .filter(Boolean)
    .join("\n");

/** The other places of a claim, and the code that its words cite as `path:line`. A bare name may mean the claim's own folder. */
export function placesNamedBy({
  file,
  description,
  alsoAt,
}: Pick<Finding, "file" | "description" | "alsoAt">): Place[] {
  const cited = [...shorten(description, 2000).matchAll(CITATION)].slice(0, MOST_CITATIONS);
  return [
    ...alsoAt.slice(0, 2),
    ...cited.flatMap(([, path = "", line]) =>
      unique([path, posix.join(posix.dirname(file ?? ""), path)]).map((file) => ({ file, line: Number(line) })),
    ),
  ];
}

/** The functions that hold these findings, with the change's marks. */
export function renderClaimedCode(file: ShownFile, findings: readonly Pick<Finding, "line" | "endLine">[]): string {
  const ranges = findings.flatMap((finding) => {
    const range = { line: finding.line ?? 1, endLine: finding.endLine ?? finding.line ?? 1 };
    return [
      widened(range, LINES_AROUND_CLAIM),
      ...contextOf(file.newLines, range, depthOf(linesIn(file.newLines, range))),
    ];
  });
  return `File: ${shownPath(file.path)}\n${renderLines(file, ranges)}`;
}

const listOthers = (others: readonly Finding[], firstNumber: number): string =>
  others
    .map(({ file, line, title }, at) => `${firstNumber + at}. ${shownPath(file ?? "")}:${line}: ${shorten(title, 200)}`)
    .join("\n");

export const renderClaims = (
  claims: readonly Finding[],
  others: readonly Finding[],
  pairs: readonly (readonly KnownFinding[])[],
): string =>
  paragraphs(
    ...claims.map((claim, index) => section(`Claim ${index + 1}`, describeClaim(claim))),
    section("Other findings, which need no verdict", listOthers(others, claims.length + 1)),
    ...pairs.map((pair, index) => section(`Pair ${index + 1}`, pair.map(describeClaim).join("\n\nAnd:\n"))),
  );
