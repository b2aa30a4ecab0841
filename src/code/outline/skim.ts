import type { Range } from "web-tree-sitter";
import { countLeading } from "../../base/collections.ts";
import { countIn, matchAt } from "../../base/text/text.ts";
import type { Language } from "../languages/language.ts";
import { contains, type Span } from "./outline.ts";

/** Leaving out a shorter body saves nothing. */
const MIN_BODY_LENGTH = 60;
/** A line with a brace at its end, or alone on the next line. */
const OPENS_BLOCK = /^([ \t]*)\S.*(?:\r?\n\1)?\{\r?\n/gm;
/** `a.name`, or `{ name } = a`: it takes the declaration of `a` to tell what such a name means. */
const BELONGS_TO_VALUE = /(?<=[^.]\.\s*)|[^{}()]{1,500}\}\s*[=:]/y;

export type Skim = Readonly<{
  /** The parts of the file to parse. */
  ranges: Range[];
  /** Whether it left out the word at this offset, or a declaration that the word may depend on. */
  misses: (at: number) => boolean;
}>;

/** Asked of a body, with the lines that open and close it. */
export type IsNeeded = (block: Span) => boolean;

type Skimming = NonNullable<Language["skimming"]>;

const mayLeaveOut = (code: string, { reachesOut }: Skimming): boolean =>
  !reachesOut?.test(code) &&
  countIn(code, "{") === countIn(code, "}") &&
  countIn(code, "`") % 2 === 0 &&
  countIn(code, "/*") === countIn(code, "*/");

const belongsToValue = (text: string, at: number): boolean => matchAt(BELONGS_TO_VALUE, text, at) !== null;

/** Whether one of these ascending offsets lies in the span. */
const holds = (offsets: readonly number[], { start, end }: Span): boolean =>
  (offsets[countLeading(offsets, (at) => at < start)] ?? end) < end;

/** The outermost function bodies in a span, found by their indentation. */
function* bodiesIn(text: string, span: Span, { opensBody }: Skimming): Generator<{ body: Span; block: Span }> {
  const code = text.slice(span.start, span.end);
  for (let at = 0, opener = matchAt(OPENS_BLOCK, code, at); opener; opener = matchAt(OPENS_BLOCK, code, at)) {
    const { 0: line, 1: indent = "", index } = opener;
    const start = index + line.length;
    at = start;
    if (!opensBody.test(line)) continue;
    const lessIndented = new RegExp(`\\n(?!${indent}[ \\t]|[ \\t]*\\r?\\n)`, "g");
    const end = (matchAt(lessIndented, code, start - 1)?.index ?? 0) + 1;
    if (end - start < MIN_BODY_LENGTH || !code.startsWith(`${indent}}`, end)) continue;
    at = end;
    yield {
      body: { start: span.start + start, end: span.start + end },
      block: { start: span.start + index, end: span.start + end + 1 },
    };
  }
}

/** Each takes the lines from one that starts with a word or a comment, at the first line's depth, up to the next. */
function statementsIn(text: string, span: Span): Span[] {
  const code = text.slice(span.start, span.end);
  const indent = /^([ \t]*)\S/m.exec(code)?.[1] ?? "";
  const opener = new RegExp(`(?<=\\n)${indent}(?!(?:else|catch|finally)\\b)(?:[\\w$@;]|/[/*])`, "g");
  const starts = [span.start, ...Array.from(code.matchAll(opener), ({ index }) => span.start + index)];
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? span.end }));
}

/**
 * Parsing is most of the call graph's time, and most of a file has no bearing on the result. This leaves out the
 * bodies that are not needed. Like all skimming it is a guess: where it leads to a syntax error, parse the whole file.
 */
export function skimBodies(text: string, { skimming }: Language, isNeeded: IsNeeded): Skim | undefined {
  const gaps: Span[] = [];
  function visit(span: Span, skimming: Skimming): void {
    for (const { body, block } of bodiesIn(text, span, skimming)) {
      if (!isNeeded(block) && mayLeaveOut(text.slice(body.start, body.end), skimming)) gaps.push(body);
      else visit(body, skimming);
    }
  }
  if (skimming) visit({ start: 0, end: text.length }, skimming);
  return skimOf(text, gaps, []);
}

/** Keeps the statements with a word at one of these ascending offsets, and the declarations that tell what it means. */
export function skimToWords(text: string, language: Language, words: readonly number[]): Skim | undefined {
  const { skimming } = language;
  if (!skimming?.declaration) return skimBodies(text, language, (block) => holds(words, block));
  const { declaration } = skimming;
  const members = words.filter((at) => belongsToValue(text, at));
  const gaps: Span[] = [];
  const withoutLocals: Span[] = [];

  const visit = (block: Span, keepsDeclarations: boolean): void => {
    if (!keepsDeclarations) withoutLocals.push(block);
    for (const statement of statementsIn(text, block)) {
      const code = text.slice(statement.start, statement.end);
      const isNeeded = holds(words, statement) || (keepsDeclarations && declaration.test(code));
      if (!isNeeded && mayLeaveOut(code, skimming)) gaps.push(statement);
      else visitBodies(statement);
    }
  };
  const visitBodies = (statement: Span): void => {
    for (const { body } of bodiesIn(text, statement, skimming)) {
      if (!holds(words, body) && mayLeaveOut(text.slice(body.start, body.end), skimming)) gaps.push(body);
      else visit(body, holds(members, body));
    }
  };
  // Other files may lead to whatever this one declares at its top.
  visit({ start: 0, end: text.length }, true);
  return skimOf(text, gaps, withoutLocals);
}

function skimOf(text: string, gaps: readonly Span[], withoutLocals: readonly Span[]): Skim | undefined {
  const isInGap = (at: number): boolean => at < (gaps[countLeading(gaps, ({ start }) => start <= at) - 1]?.end ?? 0);
  const misses = (at: number): boolean =>
    isInGap(at) || (belongsToValue(text, at) && withoutLocals.some((block) => contains(block, at)));
  return gaps.length > 0 ? { ranges: rangesBetween(text, gaps), misses } : undefined;
}

function rangesBetween(text: string, gaps: readonly Span[]): Range[] {
  let [row, counted] = [0, 0];
  const pointAt = (at: number): Range["startPosition"] => {
    row += countIn(text.slice(counted, at), "\n");
    counted = at;
    // Gaps start and end at the start of a line, or at the end of the text.
    return { row, column: at < text.length ? 0 : at - text.lastIndexOf("\n") - 1 };
  };
  return [0, ...gaps.map(({ end }) => end)].flatMap((startIndex, index) => {
    const endIndex = gaps[index]?.start ?? text.length;
    // No range at all would mean the whole text.
    if (startIndex === endIndex && index < gaps.length) return [];
    return { startIndex, endIndex, startPosition: pointAt(startIndex), endPosition: pointAt(endIndex) };
  });
}
