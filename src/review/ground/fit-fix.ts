import { MASK } from "../../base/secrets/mask.ts";
import { OMITTED } from "../source/omit-data.ts";
import { withoutFence } from "./anchor.ts";
import type { QuoteMatch } from "./locate-quote.ts";

/** A quote as the model wrote it, the reading of it that matched, and the whole lines on which that stands. */
export type Quoted = Readonly<{ written: string; reading: string; match: QuoteMatch; actual: readonly string[] }>;

const indentOf = (line = ""): string => /^[ \t]*/.exec(line)?.[0] ?? "";
const toLines = (text: string): string[] =>
  text
    .replaceAll("\r\n", "\n")
    .replace(/^\n|\n$/g, "")
    .split("\n");
const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];
/** Whether the fix starts as the line does, though its quote starts further on. */
const reopens = (start: string, quote: string, fix: string): boolean =>
  wordsOf(fix)[0] === (/^\w+/.exec(start)?.[0] ?? "") && wordsOf(fix)[0] !== wordsOf(quote)[0];

const NUMBERED = /^\s*\d+[|+](?: |$)/;

/**
 * A fix for the model's quote, as a replacement for the whole lines that the quote stands on.
 * Null wherever its meaning is in doubt: a wrong fix costs far more than none.
 */
export function fitFix(fix: string | null, quoted: Quoted): string | null {
  const { match, reading, actual } = quoted;
  // What was left out of the quote, or masked, would be lost.
  if (!fix?.trim() || match.isElided || match.splitsWord || fix.includes(MASK)) return null;
  if ([fix, ...actual].some((text) => text.includes(OMITTED))) return null;
  const lines = asCode(fix, quoted);
  const body = lines && reindent(lines, toLines(reading), actual);
  const fitted = body === undefined ? undefined : spliceInto(body, reading.trim(), match);
  return fitted === undefined || fitted === actual.join("\n") ? null : fitted;
}

/** Without the fence or the marks of a listing. Undefined for a diff or a fence amid text, unless the quoted lines are such. */
function asCode(fix: string, { written, reading, actual }: Quoted): string[] | undefined {
  const original = actual.join("\n");
  const text = original.includes("`") ? fix : withoutFence(fix);
  const isNew = (pattern: RegExp): boolean => pattern.test(text.trim()) && !pattern.test(original.trim());
  if (isNew(/^\s*```/m)) return undefined;
  const lines = toLines(text);
  const hadMarks = withoutFence(written).trim() !== reading.trim();
  if (hadMarks && lines.some((line) => line.startsWith("-"))) return undefined;
  if (hadMarks) return lines.map((line) => line.replace(NUMBERED.test(line) ? NUMBERED : /^\+ ?/, ""));
  if (isNew(/^\+|^@@ /m) || (isNew(/^-/m) && lines.every((line) => /^[- ]/.test(line)))) return undefined;
  return lines.every((line) => NUMBERED.test(line)) ? lines.map((line) => line.replace(NUMBERED, "")) : lines;
}

/** Models quote part of a line, and then rewrite either that part or all of it. */
function spliceInto(body: string, quote: string, { before, after }: QuoteMatch): string | undefined {
  const [start, fix, end] = [before.trim(), body.trim(), after.trim()];
  const hasStart = start === "" || fix.startsWith(start);
  const hasEnd = end === "" || (fix.endsWith(end) && ((start !== "" && hasStart) || !quote.endsWith(end)));
  // Words of the rest of the line, in a fix that is not the whole line, may be a rewrite of that rest.
  const rest = wordsOf(`${hasStart ? "" : start} ${hasEnd ? "" : end}`).filter(
    (word) => !wordsOf(quote).includes(word),
  );
  const assigns = (text: string): boolean => /[^=!<>]=[^=>]/.test(text);
  const newlyAssigns = assigns(fix) && !assigns(quote) && rest.some((word) => wordsOf(fix).includes(word));
  const rewritesStart = !hasStart && (newlyAssigns || reopens(start, quote, fix));
  const endsStatement = !hasEnd && /[;{]$/.test(fix) && !/[;{]$/.test(quote) && !/^(\/\/|#)/.test(end);
  if (rewritesStart || endsStatement) return undefined;
  return (hasStart ? body : before + body.trimStart()) + (hasEnd ? "" : after);
}

/** Puts the fix at the depth of the real lines. Undefined if that would mix tabs and spaces. */
function reindent(
  [first = "", ...rest]: readonly string[],
  quoted: readonly string[],
  actual: readonly string[],
): string | undefined {
  if (![first, ...rest].some((line) => line.trim())) return undefined;
  const [indent, own] = [indentOf(actual[0]), indentOf(first)];
  const movesLine =
    first.trim() === actual[0]?.trim() && own !== indentOf(quoted[0]) && rest.length === actual.length - 1;
  const isMisplaced = own !== indent && !movesLine && (own === "" || own === indentOf(quoted[0]));
  // A quote at the wrong depth leaves the fix's own depth in doubt, and without braces that depth decides the block.
  const isAdrift = own !== indent && !isMisplaced && !movesLine && indentOf(quoted[0]) !== indent;
  if (isAdrift && !/[;{}]\s*$/.test(first)) return undefined;
  const shift = (line: string): string =>
    line.trim() && line.startsWith(own) ? indent + line.slice(own.length) : line;
  const others = isMisplaced && !onlyFirstLineLostIt(first, rest, quoted, actual) ? rest.map(shift) : rest;
  const lines = [isMisplaced ? shift(first) : first, ...others];
  const foreign = indent.startsWith("\t") ? /^\t* {2}/ : /^ *\t/;
  return indent && lines.some((line) => foreign.test(line)) && !actual.some((line) => foreign.test(line))
    ? undefined
    : lines.join("\n");
}

/** Trimming a text takes the indentation of its first line alone. */
function onlyFirstLineLostIt(
  first: string,
  rest: readonly string[],
  quoted: readonly string[],
  actual: readonly string[],
): boolean {
  if (indentOf(first) !== "") return false;
  if (quoted.length > 1 && actual.length > 1 && indentOf(quoted[0]) === "")
    return indentOf(quoted.at(-1)) === indentOf(actual.at(-1));
  const indent = indentOf(actual[0]);
  const filled = rest.filter((line) => line.trim());
  const opensBlock = /[:{([]$/.test(first.trimEnd());
  return filled.every((line) => line.startsWith(indent)) && !(opensBlock && indentOf(filled[0]) === indent);
}
