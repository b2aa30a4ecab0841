import { countLeading, remember } from "../../base/collections.ts";
import type { LineRange } from "../../base/text/enclosing.ts";

/** Where a quote stands. `before` and `after` are what it leaves out of its first and last line. */
export type QuoteMatch = LineRange &
  Readonly<{ before: string; after: string; isElided: boolean; splitsWord: boolean }>;

const LONGEST_ELISION = 60;
const MOST_PLACES = 2000;
/** With the brackets and separators beside it, which a model closes its own way once it has left something out. */
const ELLIPSIS = /[\s;,({[]{0,20}(?:\/\/|#|\/\*)? ?(?:\.\.\.|…) ?(?:\*\/)?[\s;,)}\]]{0,20}/g;

// Models re-indent and re-wrap code, so white space does not count.
const squeeze = (text: string): string => text.replace(/\s+/g, "");

type Index = Readonly<{ text: string; starts: readonly number[] }>;
const indexes = new WeakMap<readonly string[], Index>();

function indexOf(lines: readonly string[]): Index {
  const squeezed = lines.map(squeeze);
  const starts = [0];
  for (const line of squeezed) starts.push((starts.at(-1) ?? 0) + line.length);
  return { text: squeezed.join(""), starts };
}

/** The line, from 1, that holds this offset of the squeezed text. */
const lineAt = ({ starts }: Index, offset: number): number => countLeading(starts, (start) => start <= offset);

/** Every place of the quote: verbatim, or else with its parts in order and something left out between them. */
export function locateQuote(quote: string, lines: readonly string[]): QuoteMatch[] {
  const whole = locateParts([squeeze(quote)], lines, false);
  if (whole.length > 0) return whole;
  const parts = quote.replace(ELLIPSIS, "\n").split("\n").map(squeeze).filter(Boolean);
  return parts.some((part) => part.length >= 8) ? locateParts(parts, lines, true) : [];
}

function locateParts(
  [first = "", ...rest]: readonly string[],
  lines: readonly string[],
  isElided: boolean,
): QuoteMatch[] {
  const index = remember(indexes, lines, () => indexOf(lines));
  const matches: QuoteMatch[] = [];
  for (
    let start = first ? index.text.indexOf(first) : -1;
    start >= 0;
    start = index.text.indexOf(first, start + first.length)
  ) {
    const line = lineAt(index, start);
    const end = rest.length ? endOfParts(index, rest, start + first.length, line) : start + first.length;
    if (end === undefined) continue;
    matches.push({ ...spanOf(index, lines, start, end), isElided });
    if (matches.length === MOST_PLACES) break;
  }
  return matches;
}

function spanOf(index: Index, lines: readonly string[], start: number, end: number): Omit<QuoteMatch, "isElided"> {
  const [line, endLine] = [lineAt(index, start), lineAt(index, end - 1)];
  const [first = "", last = ""] = [lines[line - 1], lines[endLine - 1]];
  const columnOf = (text: string, number: number, offset: number): number =>
    new RegExp(`^(?:\\s*\\S){${offset - (index.starts[number - 1] ?? 0)}}\\s*`).exec(text)?.[0].length ?? 0;
  const [from, to] = [columnOf(first, line, start), columnOf(last, endLine, end - 1) + 1];
  const isInWord = (text: string, at: number): boolean => at > 0 && /^\w\w$/.test(text.slice(at - 1, at + 1));
  return {
    line,
    endLine,
    before: first.slice(0, from),
    after: last.slice(to),
    splitsWord: isInWord(first, from) || isInWord(last, to),
  };
}

function endOfParts(index: Index, parts: readonly string[], from: number, line: number): number | undefined {
  const reach = index.text.slice(0, index.starts[line + LONGEST_ELISION]);
  let end = from;
  for (const part of parts) {
    const at = reach.indexOf(part, end);
    if (at < 0) return undefined;
    end = at + part.length;
  }
  return end;
}
