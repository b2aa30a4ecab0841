import type { Flaw } from "../../finding/report.ts";
import { hasSyntaxError } from "../parsing/syntax.ts";
import { type CodeLine, isDocument, notAmong, type Replacement, readCodeLines } from "./code-lines.ts";
import { hasPlaceholder, losesCode } from "./elision.ts";
import { isFragment } from "./fragment.ts";
import { dropsDeclaration, repeatsNeighbours } from "./neighbours.ts";
import { isProse } from "./prose.ts";
import { breaksSyntax, changesStructure, type SyntaxCheck } from "./syntax.ts";

/** The check compares each line with each, and nobody reads a longer fix before applying it. */
const MOST_LINES = 300;

/** Why a model's fix would damage its file. Each completes "Not applied, because ". */
export const FLAWS: Readonly<Record<Flaw, string>> = {
  empty: "the fix is empty",
  "too-long": `the fix or its quote has more than ${MOST_LINES} lines`,
  marks: "the fix holds the marks of a diff or a code block, or characters that cannot be seen",
  placeholder: "the fix holds a placeholder where code should be",
  prose: "the fix is prose, not code",
  "loses-code": "the fix seems to leave out quoted code that is still needed",
  repeats: "the fix repeats lines from outside its quote",
  syntax: "the patched file does not parse",
};

/** `after` takes the place of the file's lines from index `start` up to `end`. */
export type LineEdit = Readonly<{ start: number; end: number; after: readonly string[] }>;

function replacementOf(path: string, lines: readonly string[], { start, end, after }: LineEdit): Replacement {
  const before = readCodeLines(path, lines);
  const fixed = readCodeLines(path, [...lines.slice(0, start), ...after, ...lines.slice(end)]);
  return {
    path,
    above: before.slice(0, start),
    removed: before.slice(start, end),
    added: fixed.slice(start, start + after.length),
    below: before.slice(end),
  };
}

const INVISIBLE = /[^\P{Cc}\t]|[\u202a-\u202e\u2066-\u2069\ufeff\ufffd]|\p{Cs}/u;
const DIFF_MARK = /^(@@ |<{7}|>{7}|\+{3} |diff --git|\s*\d+[|+] )/;
/** A comment that parts two versions of the code, both of which would then run. */
const VERSION_MARK = /^\W*(or|before|after|instead of|old|option \w|alternative(ly)?)\W*$/i;

function hasMarks({ path, removed, added }: Replacement): boolean {
  const isNew = (pattern: RegExp, part: keyof CodeLine): boolean =>
    notAmong(added, removed).some((line) => pattern.test(line[part])) &&
    !removed.some((line) => pattern.test(line[part]));
  if (isNew(INVISIBLE, "text") || isNew(DIFF_MARK, "text") || isNew(VERSION_MARK, "comment")) return true;
  // A line break that was escaped twice arrives as `\n` amid the code.
  return !isDocument(path) && (isNew(/^\s*```|^\+/, "text") || isNew(/[;{}:)]\\n/, "code"));
}

function findFlaw(replacement: Replacement): Flaw | undefined {
  // Models write an empty fix when they have none, so it is not taken for a deletion.
  if (replacement.added.every(({ text }) => text.trim() === "")) return "empty";
  if (Math.max(replacement.added.length, replacement.removed.length) > MOST_LINES) return "too-long";
  if (hasMarks(replacement)) return "marks";
  if (hasPlaceholder(replacement)) return "placeholder";
  if (isProse(replacement)) return "prose";
  if (repeatsNeighbours(replacement)) return "repeats";
  return losesCode(replacement) || dropsDeclaration(replacement) || isFragment(replacement) ? "loses-code" : undefined;
}

/**
 * The one check of a fix, before it is offered and again before it is applied. In doubt it finds a flaw: the finding
 * is still shown without its fix, while a wrong fix breaks a file.
 */
export async function checkFix(
  path: string,
  lines: readonly string[],
  edit: LineEdit,
  check: SyntaxCheck = hasSyntaxError,
): Promise<Flaw | undefined> {
  const replacement = replacementOf(path, lines, edit);
  return findFlaw(replacement) ?? ((await breaksSyntax(replacement, check)) ? "syntax" : undefined);
}

/** As much of that check as can be made without the file, for a finding that was made elsewhere. */
export function checkFixByQuote(
  path: string,
  { before, after }: Readonly<Record<"before" | "after", readonly string[]>>,
): Flaw | undefined {
  const replacement = replacementOf(path, before, { start: 0, end: before.length, after });
  return findFlaw(replacement) ?? (changesStructure(replacement) ? "syntax" : undefined);
}
