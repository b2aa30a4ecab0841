// Definitions and imports as their text shows them, for files that the call graph cannot read. These are guesses.

import { endOfBlock, type LineRange } from "../../base/text/enclosing.ts";
import type { Definition } from "../../code/questions.ts";
import type { TreeMatch } from "../../git/read-tree.ts";

const FUNCTION_WORDS = "function|def|defp|defmacro|fn|func|fun|sub|proc|procedure|scope";
const TYPE_WORDS = "class|struct|interface|enum|trait|type|record|module|defmodule|object|protocol|union";
const VALUE_WORDS = "const|let|var|val|define";
/** Statements that put a word before a call, and so look like a type before a function's name. */
const STATEMENT =
  /^\s*(return|await|yield|throw|raise|new|else|if|elif|unless|while|for|switch|case|when|go|defer|assert|echo|print|not|and|or|do|try|with|import|from)\b|^\s*(\/\/|\/?\*|#(?!\s*define)|--)/;
export const LONGEST_HEADER = 300;
const LAST_IMPORT_LINE = 300;
const IMPORT =
  /^(import\b|from\s+\S+\s+import\b|(pub\s+)?use\s|(global\s+)?using\s+[\w.]|require(_relative|_once)?\b|#\s*(include|import)\b|package\s|(const|let|var)\s.*\brequire\()/;

/** Stands for the name in a line, so that each pattern is compiled once and not for every name. */
const NAME = "__sought__";
const after = (words: string): string =>
  String.raw`[\w\s@#]*\b(${words})[\s*]+(\([^()]*\)\s*)?(\w+[.:])?:?${NAME}\b(?![.:]\w)`;
const FUNCTION = new RegExp(`^${after(FUNCTION_WORDS)}`);
const TYPE = new RegExp(String.raw`^${after(TYPE_WORDS)}(?!\s*[*,])`);
const VALUE = new RegExp(String.raw`^(?!\s)${after(VALUE_WORDS)}`);
const ASSIGNED = new RegExp(String.raw`^\s*${NAME}\s*=[^=]`);
/** `int name(…) {`, or a header that goes on in the next line. */
const TYPED_FUNCTION = new RegExp(String.raw`^(?!\s*\w+:\s)\s*[\w:<[][\w\s:<>,*&[\]?]*[\s*&:]${NAME}\s*\([^;]*$`);
const METHOD = new RegExp(String.raw`^\s*${NAME}\s*(<[^()]*>)?\([^()"']*\)[^()=;]*\{\s*$`);

/** What a line defines under this name, which holds only letters, digits and underscores. */
function kindDefined(text: string, name: string): Definition["kind"] | undefined {
  if (text.length > LONGEST_HEADER || STATEMENT.test(text)) return undefined;
  const line = text.replace(/\w+/g, (word) => (word === name ? NAME : word));
  if (FUNCTION.test(line)) return "function";
  if (TYPE.test(line)) return "type";
  if (VALUE.test(line) || (ASSIGNED.test(line) && /^[A-Z\d_]+$/.test(name))) return "value";
  return TYPED_FUNCTION.test(line) || METHOD.test(line) ? "function" : undefined;
}

/** A guess has its first line alone, until `withExtent` has the file's text. */
export function definitionOn({ file, line, text }: TreeMatch, name: string): Definition[] {
  const kind = kindDefined(text, name);
  return kind ? [{ name, kind, file, line, endLine: line, isGuess: true }] : [];
}

export const withExtent = <Found extends Definition>(found: Found, lines: readonly string[]): Found =>
  found.isGuess ? { ...found, endLine: endOfBlock(lines, found.line) } : found;

/** The names that these lines call or reach through a dot, and those written like a type or a constant. */
export const namesUsedIn = (text: string): string[] =>
  /^\s*(\/\/|\/?\*|#\s)/.test(text)
    ? []
    : (text
        .slice(0, 500)
        .match(/\b[A-Za-z_]\w{2,}(?=\s?\()|(?<=\.|->|::)[A-Za-z_]\w{2,}|\b[A-Z]\w{2,}|\b[a-z]+_\w+/g) ?? []);

/** Each import statement at the top of a file. */
export const importsIn = (lines: readonly string[]): LineRange[] =>
  lines
    .slice(0, LAST_IMPORT_LINE)
    .flatMap((text, index) => (IMPORT.test(text) ? { line: index + 1, endLine: endOfBlock(lines, index + 1) } : []));
