import { type ParseError, parse } from "jsonc-parser";
import { sum } from "../../base/collections.ts";
import type { CodeIndex } from "../questions.ts";
import { type CodeLine, indentOf, isDocument, type Replacement, withCode } from "./code-lines.ts";

export type SyntaxCheck = CodeIndex["hasSyntaxError"];

const textOf = (lines: readonly CodeLine[]): string => `${lines.map(({ text }) => text).join("\n")}\n`;
const countOf = (lines: readonly CodeLine[], mark: string): number =>
  sum(lines.map(({ code }) => code.split(mark).length - 1));

/** What the lines leave open: brackets of each kind, a string and a comment. */
const leftOpen = (lines: readonly CodeLine[]): number[] => [
  ...["()", "[]", "{}"].map(([open = "", close = ""]) => countOf(lines, open) - countOf(lines, close)),
  countOf(lines, '"') % 2,
  countOf(lines, "/*"),
];

/** A shell closes its blocks with words. */
const openBlocks = (lines: readonly CodeLine[]): number =>
  sum(
    lines.map(
      ({ code }) =>
        (code.match(/(^|[;|&] *)(if|do|case)\b/g)?.length ?? 0) - (code.match(/(^|; *)(fi|done|esac)\b/g)?.length ?? 0),
    ),
  );

/** Without a parser: whether the fix opens and closes other things than its quote, or ends its last statement otherwise. */
export function changesStructure({ path, above, removed, added, below }: Replacement): boolean {
  if (isDocument(path)) return countOf(removed, "```") % 2 !== countOf(added, "```") % 2;
  const [before, after, around] = [leftOpen(removed), leftOpen(added), leftOpen([...above, ...below])];
  // A fix may add the bracket that the file lacks.
  const mendsFile = (kind: number): boolean =>
    above.length + below.length > 0 && (after[kind] ?? 0) + (around[kind] ?? 0) === 0;
  if (before.some((count, kind) => count !== after[kind] && !mendsFile(kind))) return true;
  if (/\.(ba|z)?sh$/i.test(path)) return openBlocks(removed) !== openBlocks(added);
  const needsSemicolons = /\.(c|cc|[ch]pp|cxx|h|mm?|php|dart|sol|zig|s?css|less|sql|proto)$/i.test(path);
  const [oldEnd = "", newEnd = ""] = [removed, added].map((lines) => withCode(lines).at(-1)?.code);
  return needsSemicolons && /[;{]$/.test(oldEnd) && !/[;{}]$|^#/.test(newEnd);
}

function isJson(text: string, isLoose: boolean): boolean {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: !isLoose, allowTrailingComma: isLoose });
  return errors.length === 0;
}

/** The grammar reads Python however it is indented. */
function isWellIndented(lines: readonly CodeLine[]): boolean {
  const depths = [0];
  let [brackets, previous] = [0, ""];
  for (const line of withCode(lines)) {
    const depth = indentOf(line.text);
    const goesOn = brackets > 0 || previous.endsWith("\\") || (previous.endsWith('""') && line.code.startsWith('""'));
    if (!goesOn && previous.endsWith(":")) {
      if (depth <= (depths.at(-1) ?? 0)) return false;
      depths.push(depth);
    } else if (!goesOn) {
      if (!depths.includes(depth)) return false;
      depths.length = depths.indexOf(depth) + 1;
    }
    brackets += sum(leftOpen([line]).slice(0, 3));
    previous = line.code;
  }
  return !previous.endsWith(":");
}

/** Models put the import that a fix needs on top of it, and the grammars accept one inside a function. */
const nestsImport = ({ path, removed, added }: Replacement): boolean => {
  const nests = (lines: readonly CodeLine[]): boolean =>
    lines.some(({ text, code }) => indentOf(text) > 0 && /^import [\w{*"]/.test(code));
  return /\.([cm]?[jt]sx?|java|kts?|go|dart)$/i.test(path) && nests(added) && !nests(removed);
};

/** Undefined for a language that we cannot parse. `original` is the file before the fix. */
async function parses(
  path: string,
  lines: readonly CodeLine[],
  original: readonly CodeLine[],
  hasSyntaxError: SyntaxCheck,
): Promise<boolean | undefined> {
  const text = textOf(lines);
  // Only a file that had comments or trailing commas before, such as a `tsconfig.json`, may have them after.
  if (/\.(jsonc?|ipynb)$/i.test(path)) return isJson(text, /c$/i.test(path) || !isJson(textOf(original), false));
  if (/\.ya?ml$/i.test(path))
    return (await import("yaml")).parseAllDocuments(text).every(({ errors }) => errors.length === 0);
  if (/\.pyi?$/i.test(path) && !isWellIndented(lines) && isWellIndented(original)) return false;
  const hasError = await hasSyntaxError(path, text).catch(() => undefined);
  return hasError === undefined ? undefined : !hasError;
}

/** A parser has the last word, unless there is none, or it cannot read the file as it is. */
export async function breaksSyntax(replacement: Replacement, check: SyntaxCheck): Promise<boolean> {
  const { path, above, removed, added, below } = replacement;
  if (nestsImport(replacement)) return true;
  const original = [...above, ...removed, ...below];
  const parsesAfter = await parses(path, [...above, ...added, ...below], original, check);
  if (parsesAfter) return false;
  return (parsesAfter === false && (await parses(path, original, original, check))) || changesStructure(replacement);
}
