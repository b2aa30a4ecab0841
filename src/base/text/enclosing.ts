/** Lines counted from 1, both ends included. */
export type LineRange = Readonly<{ line: number; endLine: number }>;

const NEARBY_LINES = 3;
const LINES_IN_LONG_FUNCTION = 15;
const LONGEST_FUNCTION = 100;
/** A function around a callback is shown only while it stays this short. */
const LONGEST_OUTER_FUNCTION = 50;
const FARTHEST_HEADER = 1000;

const CONTROL =
  /^(if|else|elif|elsif|unless|for|foreach|while|until|loop|switch|case|match|when|try|catch|except|finally|with|using|return|await|class|data class|record)\b/;
const FUNCTION = /\b(function|def|fn|func|fun|sub)\b|=>\s*[({]?$|\bdo(\s*\|.*\|)?$|^[^=]*\w\s*\((.*\)[^;,]*)?$/;
/** The rest of a header that spans lines, or the end of a block. */
const CONTINUATION = /^([)\]{}]|end\b|where\b)/;

const indentOf = (line: string): number => line.search(/\S/);

/** The headers of the blocks around a line, innermost first. */
function* headersAbove(
  lines: readonly string[],
  line: number,
  indent: number,
  isAside: (at: number) => boolean = () => false,
): Generator<number> {
  let inner = indent;
  for (let at = line - 1; at >= Math.max(1, line - FARTHEST_HEADER) && inner > 0; at--) {
    const text = lines[at - 1] ?? "";
    const depth = indentOf(text);
    if (depth < 0 || depth >= inner || CONTINUATION.test(text.trim()) || isAside(at)) continue;
    inner = depth;
    yield at;
  }
}

/** A comment, a directive or the end of a long string may stand left of the block that holds it. */
const ASIDE = /^(\/[/*]|#(?!\w+\()|"""|'''|`|[A-Z_]+;?$)/;

/** The headers of the functions, classes, cases and other named blocks around a line, innermost first. */
export function ownersOf(lines: readonly string[], line: number): string[] {
  const textAt = (at: number): string => lines[at - 1]?.trim() ?? "";
  const opensNothing = (at: number): boolean =>
    indentOf(lines[at] ?? "") === indentOf(lines[at - 1] ?? "") &&
    !/[:{]$/.test(textAt(at)) &&
    !CONTINUATION.test(textAt(at + 1));
  const isAside = (at: number): boolean => ASIDE.test(textAt(at)) || opensNothing(at);
  // The name of a route or a test may be wrapped onto the next line.
  const headerAt = (at: number): string =>
    textAt(at) + (textAt(at).endsWith("(") && /^["'`]/.test(textAt(at + 1)) ? textAt(at + 1) : "");
  return [...headersAbove(lines, line, depthOf(lines.slice(line - 1, line + 2)), isAside)]
    .map(headerAt)
    .filter((header) => /^((data )?class|record|case|when)\b/.test(header) || !CONTROL.test(header));
}

export function endOfBlock(lines: readonly string[], header: number): number {
  const indent = indentOf(lines[header - 1] ?? "");
  let end = header;
  for (let at = header + 1; at <= Math.min(lines.length, header + FARTHEST_HEADER); at++) {
    const text = lines[at - 1] ?? "";
    const depth = indentOf(text);
    if (depth < 0) continue;
    if (depth < indent || (depth === indent && !CONTINUATION.test(text.trim()))) break;
    end = at;
  }
  return end;
}

function opensFunction(text = ""): boolean {
  const start = text.trim().slice(0, 300);
  return !CONTROL.test(start) && FUNCTION.test(start);
}

export const widened = (range: LineRange, by = NEARBY_LINES): LineRange => ({
  line: range.line - by,
  endLine: range.endLine + by,
});

/** The functions around some lines, innermost first. Indentation finds them, in any language. */
export function functionsAround(lines: readonly string[], range: LineRange, indent: number): LineRange[] {
  return [range.line, ...headersAbove(lines, range.line, indent)]
    .filter((header) => opensFunction(lines[header - 1]))
    .map((header) => ({ line: header, endLine: endOfBlock(lines, header) }))
    .filter(({ line, endLine }) => endLine > line);
}

/** What to show around some lines: the function that holds them, or of a long one its header and the lines nearby. */
export function contextOf(lines: readonly string[], range: LineRange, indent: number): LineRange[] {
  const context = [widened(range)];
  for (const whole of functionsAround(lines, range, indent)) {
    const isInnermost = context.length === 1;
    if (whole.endLine - whole.line < (isInnermost ? LONGEST_FUNCTION : LONGEST_OUTER_FUNCTION)) context.push(whole);
    else
      return [
        ...context,
        { line: whole.line, endLine: whole.line },
        ...(isInnermost ? [widened(range, LINES_IN_LONG_FUNCTION)] : []),
      ];
  }
  return context;
}

/** The depth of the first line that is not blank. */
export const depthOf = (lines: readonly string[]): number => lines.map(indentOf).find((indent) => indent >= 0) ?? 0;
