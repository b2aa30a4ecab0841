import { splitLines } from "../base/text/text.ts";

/** The lines that a fix takes out and puts in. A newline that merely ends the fix adds no empty line. */
export function linesOfFix(quote: string, fix: string): { before: string[]; after: string[] } {
  const keepsEmptyLastLine = quote.endsWith("\n") && fix !== "";
  return { before: quote.split(/\r?\n/), after: keepsEmptyLastLine ? fix.split(/\r?\n/) : splitLines(fix) };
}
