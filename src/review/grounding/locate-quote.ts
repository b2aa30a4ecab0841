import type { LineRange } from "../material/enclosing.ts";

/** Where a quote stands. `before` and `after` are what it leaves out of its first and last line. */
export type QuoteMatch = LineRange & Readonly<{ before: string; after: string; isElided: boolean }>;

const LONGEST_ELISION = 60;
const ELLIPSIS = /^\s*(?:\/\/|#|\/\*)?\s*(?:\.\.\.|…)\s*(?:\*\/)?\s*$|\s*(?:\.\.\.|…)$/gm;

// Models re-indent and re-wrap code, so white space does not count.
const squeeze = (text: string): string => text.replace(/\s+/g, "");

type Index = Readonly<{ text: string; starts: readonly number[] }>;
const indexes = new WeakMap<readonly string[], Index>();

function indexOf(lines: readonly string[]): Index {
  const known = indexes.get(lines);
  if (known) return known;
  const squeezed = lines.map(squeeze);
  const starts = [0];
  for (const line of squeezed) starts.push((starts.at(-1) ?? 0) + line.length);
  const index = { text: squeezed.join(""), starts };
  indexes.set(lines, index);
  return index;
}

/** The line, from 1, that holds this offset of the squeezed text. */
function lineAt({ starts }: Index, offset: number): number {
  let [low, high] = [0, starts.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

/** Every place of the quote: verbatim, or else with its parts in order and lines left out between them. */
export function locateQuote(quote: string, lines: readonly string[]): QuoteMatch[] {
  const whole = locateParts([squeeze(quote)], lines, false);
  if (whole.length > 0) return whole;
  const parts = quote.replace(ELLIPSIS, "").split("\n").map(squeeze).filter(Boolean);
  return parts.some((part) => part.length >= 8) ? locateParts(parts, lines, true) : [];
}

function locateParts(
  [first = "", ...rest]: readonly string[],
  lines: readonly string[],
  isElided: boolean,
): QuoteMatch[] {
  const index = indexOf(lines);
  const matches: QuoteMatch[] = [];
  for (
    let start = first ? index.text.indexOf(first) : -1;
    start >= 0;
    start = index.text.indexOf(first, start + first.length)
  ) {
    const line = lineAt(index, start);
    const end = rest.length ? endOfParts(index, rest, start + first.length, line) : start + first.length;
    if (end === undefined) continue;
    const endLine = lineAt(index, end - 1);
    const positions = (number: number): number[] =>
      [...(lines[number - 1] ?? "").matchAll(/\S/g)].map((match) => match.index);
    matches.push({
      line,
      endLine,
      isElided,
      get before() {
        return (lines[line - 1] ?? "").slice(0, positions(line)[start - (index.starts[line - 1] ?? 0)]);
      },
      get after() {
        return (lines[endLine - 1] ?? "").slice(
          (positions(endLine)[end - 1 - (index.starts[endLine - 1] ?? 0)] ?? 0) + 1,
        );
      },
    });
  }
  return matches;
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
