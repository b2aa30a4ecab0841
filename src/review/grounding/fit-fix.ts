import { MASK } from "../../secrets/masker.ts";
import { withoutFence, withoutGutter } from "./anchor.ts";
import type { QuoteMatch } from "./locate-quote.ts";

const indentOf = (line = ""): string => /^[ \t]*/.exec(line)?.[0] ?? "";
const toLines = (text: string): string[] =>
  text
    .replaceAll("\r\n", "\n")
    .replace(/^\n|\n$/g, "")
    .split("\n");

/** A fix for the model's quote, as a replacement for the whole lines that the quote stands on. Null if there is none. */
export function fitFix(
  written: string | null,
  quote: string,
  match: QuoteMatch,
  actual: readonly string[],
): string | null {
  // What was left out of the quote, or masked, would be lost.
  if (written === null || match.isElided || written.includes(MASK)) return null;
  const unfenced = toLines(quote.includes("`") ? written : withoutFence(written));
  const lines = unfenced.every((line) => /^\s*\d+[|+]( |$)/.test(line))
    ? withoutGutter(unfenced).split("\n")
    : unfenced;
  const { before, after } = match;
  const fix = lines.join("\n").trim();
  // Models quote part of a line, and then rewrite either that part or all of it.
  const hasStart = before.trim() === "" || fix.startsWith(before.trim());
  const hasEnd =
    after.trim() === "" ||
    (fix.endsWith(after.trim()) && (before.trim() ? hasStart : !quote.trim().endsWith(after.trim())));
  const body = fix === "" ? "" : reindent(lines, toLines(quote), actual);
  const fitted = (hasStart ? body : before + body.trimStart()) + (hasEnd ? "" : after);
  return fitted === actual.join("\n") ? null : fitted;
}

/** Gives back the indentation that the model dropped from its quote, and so from its fix. */
function reindent(
  [first = "", ...rest]: readonly string[],
  quoted: readonly string[],
  actual: readonly string[],
): string {
  const indent = indentOf(actual[0]);
  const written = indentOf(quoted[0]);
  if (indentOf(first) !== written || !indent.startsWith(written)) return [first, ...rest].join("\n");
  const lost = indent.slice(written.length);
  const filled = rest.filter((line) => line.trim());
  const opensBlock = /[:{([]$/.test(first.trimEnd());
  // Often only the first line lost its indentation, because the text was trimmed.
  const restIsInPlace =
    quoted.length > 1 && actual.length > 1 && quoted.at(-1)?.trim()
      ? indentOf(quoted.at(-1)) === indentOf(actual.at(-1))
      : filled.every((line) => line.startsWith(indent)) && !(opensBlock && indentOf(filled[0]) === indent);
  return [lost + first, ...rest.map((line) => (restIsInPlace || !line.trim() ? line : lost + line))].join("\n");
}
