import { extensionOf } from "../languages/languages.ts";

/** A line, and its parts. In `code` a string is reduced to `""`, and comments are gone. */
export type CodeLine = Readonly<{ text: string; code: string; comment: string }>;

/** A file's lines around a fix: the quoted `removed` stand between `above` and `below`, and `added` take their place. */
export type Replacement = Readonly<{
  path: string;
  above: readonly CodeLine[];
  removed: readonly CodeLine[];
  added: readonly CodeLine[];
  below: readonly CodeLine[];
}>;

export const isDocument = (path: string): boolean =>
  (/^(mdx?|markdown|txt|rst|adoc|org|tex)$/.test(extensionOf(path)) &&
    !/(requirements|constraints|CMakeLists).*\.txt$/.test(path)) ||
  /(^|\/)(README|LICEN[CS]E|NOTICE)$/.test(path);

export const isMarkup = (path: string): boolean =>
  /^(x?html?|xml|svg|vue|svelte|astro|erb|ejs|hbs|j2|jinja2?|twig|njk|liquid|cshtml|razor)$/.test(extensionOf(path));

const SLASHES = String.raw`(?<![:\\])//.*|/\*[^]*?\*/`;
const HASH = String.raw`(?<!\S)#.*`;

const COMMENTS: readonly (readonly [extensions: RegExp, comment: string])[] = [
  [
    /^([cm]?[jt]sx?|jsonc?|c|cc|[ch]pp|cxx|h|mm?|cs|go|java|kts?|rs|swift|scala|dart|groovy|gradle|proto|sol|zig|s?css|less)$/,
    SLASHES,
  ],
  [/^(php|tf|hcl)$/, String.raw`${SLASHES}|(?<!\S)#(?!\[).*`],
  [/^(sql|lua|hs|elm)$/, String.raw`--.*|/\*[^]*?\*/`],
  [/^(clj[sc]?|el|lisp|ini)$/, `;.*|${HASH}`],
];

const LONG_STRING = `"""[^]*?"""|'''[^]*?'''`;
const DOUBLE_QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"`;
/** After a letter it is an apostrophe, unless that letter is a prefix, as in Python's `f'…'`. */
const SINGLE_QUOTED = String.raw`(?<!\p{L}{3})'(?:[^'\\\n]|\\.)*'`;
const CHARACTER = String.raw`'(?:[^'\\\n]|\\[^'\n]*|\\')'`;
const TEMPLATE = "`(?:[^`\\\\]|\\\\[^])*`";

function tokensOf(path: string): RegExp {
  const extension = extensionOf(path);
  const comment = isMarkup(path)
    ? `<!--[^]*?-->|${SLASHES}`
    : (COMMENTS.find(([extensions]) => extensions.test(extension))?.[1] ?? HASH);
  const strings = [
    LONG_STRING,
    DOUBLE_QUOTED,
    /^(rs|hs|mli?|clj[sc]?|el|lisp)$/.test(extension) ? CHARACTER : SINGLE_QUOTED,
  ];
  if (/^([cm]?[jt]sx?|go|vue|svelte)$/.test(extension)) strings.push(TEMPLATE);
  return new RegExp(`(${comment})|${strings.join("|")}`, "gu");
}

/** Tells code from strings and comments, well enough for any language. A document has neither. */
export function readCodeLines(path: string, lines: readonly string[]): CodeLine[] {
  if (isDocument(path)) return lines.map((text) => ({ text, code: text.trim(), comment: "" }));
  const source = lines.join("\n");
  const breaksIn = (text: string): string => text.replace(/[^\n]+/g, "");
  let [code, comments, end] = ["", "", 0];
  for (const { 0: token, 1: comment, index } of source.matchAll(tokensOf(path))) {
    const between = source.slice(end, index);
    code += between + (comment ? breaksIn(token) : token.replace(/[^\n]+/g, '""'));
    comments += breaksIn(between) + (comment ?? breaksIn(token));
    end = index + token.length;
  }
  const [codeLines, commentLines] = [(code + source.slice(end)).split("\n"), comments.split("\n")];
  return lines.map((text, at) => ({
    text,
    code: codeLines[at]?.trim() ?? "",
    comment: commentLines[at]?.trim() ?? "",
  }));
}

export const withCode = (lines: readonly CodeLine[]): CodeLine[] => lines.filter(({ code }) => code !== "");

/** Those of `lines` that `others` lack, whatever their indentation and last comma. */
export function notAmong(lines: readonly CodeLine[], others: readonly CodeLine[]): CodeLine[] {
  const bare = ({ text }: CodeLine): string => text.trim().replace(/,$/, "");
  const known = new Set(others.map(bare));
  return lines.filter((line) => line.text.trim() !== "" && !known.has(bare(line)));
}

export const wordsOf = (text: string): string[] => text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];

export const indentOf = (text: string): number => text.length - text.trimStart().length;
