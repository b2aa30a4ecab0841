import type { Range } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";
import type { Span } from "./outline.ts";

/** Leaving out less than this saves nothing. */
const MIN_GAP_LENGTH = 120;

/** The parts of a file to parse, and the gaps between them. */
export type Skim = Readonly<{ ranges: Range[]; gaps: Span[] }>;

/** Asked of a body, with the lines that open and close it. */
export type IsNeeded = (block: Span) => boolean;

const count = (text: string, part: string): number => text.split(part).length - 1;

const isBalanced = (code: string): boolean =>
  count(code, "{") === count(code, "}") && count(code, "`") % 2 === 0 && count(code, "/*") === count(code, "*/");

/**
 * Most of a file is function bodies that mention nothing wanted, and parsing is most of the call graph's time.
 * This finds such bodies by their indentation. It is a guess: where it leads to a syntax error, parse the whole file.
 */
export function skim(text: string, { skimming }: Language, isNeeded: IsNeeded): Skim | undefined {
  if (!skimming) return undefined;
  const gaps: Span[] = [];
  for (const { 0: line, 1: indent = "", index } of text.matchAll(/^([ \t]*)\S.*\{\r?\n/gm)) {
    const start = index + line.length;
    if (index < (gaps.at(-1)?.end ?? 0) || !skimming.opensBody.test(line)) continue;
    const lessIndented = new RegExp(`\\n(?!${indent}[ \\t]|[ \\t]*\\r?\\n)`, "g");
    lessIndented.lastIndex = start - 1;
    const end = (lessIndented.exec(text)?.index ?? 0) + 1;
    const body = text.slice(start, end);
    if (body.length < MIN_GAP_LENGTH || !text.startsWith(`${indent}}`, end) || isNeeded({ start: index, end: end + 1 }))
      continue;
    if (!skimming.reachesOut?.test(body) && isBalanced(body)) gaps.push({ start, end });
  }
  return gaps.length > 0 ? { gaps, ranges: rangesBetween(text, gaps) } : undefined;
}

function rangesBetween(text: string, gaps: readonly Span[]): Range[] {
  let [row, counted] = [0, 0];
  // Gaps start and end at the start of a line.
  const pointAt = (at: number): Range["startPosition"] => {
    row += count(text.slice(counted, at), "\n");
    counted = at;
    return { row, column: at < text.length ? 0 : at - text.lastIndexOf("\n") - 1 };
  };
  return [0, ...gaps.map(({ end }) => end)].map((startIndex, index) => {
    const endIndex = gaps[index]?.start ?? text.length;
    return { startIndex, endIndex, startPosition: pointAt(startIndex), endPosition: pointAt(endIndex) };
  });
}
