// Foreign text as GitHub Markdown that stays text: no mention, link, image, HTML, suggestion or marker comment.

import { printable } from "../../base/text/printable.ts";
import { collapseSpaces } from "../../base/text/text.ts";

const ZERO_WIDTH = "\u200b";

/**
 * What a dialect's escapes leave alone: a fenced block, a code span, or the address of a link. Foreign text outside
 * code has no bare backtick or bracket. It holds two groups, and needs the flag `m`.
 */
export const VERBATIM = /^(`{3,})[^`\n]*\n(?:.*\n)*?\1$|(`+)(?!`).+?(?<!`)\2(?!`)|\]\(http[^\s)]*\)/.source;

/** Markers are looked for in a comment's source, so they must not survive even in code. */
const withoutMarkers = (text: string): string => text.replace(/<!(?=--\s*\/?quorum)/gi, `<!${ZERO_WIDTH}`);

function backticksAround(code: string, minimum: number): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(minimum, longest + 1));
}

/** Inline code, such as a path. */
export function markdownCode(text: string): string {
  const code = withoutMarkers(printable(text)).replaceAll("\n", " ");
  const ticks = backticksAround(code, 1);
  const padding = /^$|^[` ]|[` ]$/.test(code) ? " " : "";
  return ticks + padding + code + padding + ticks;
}

/**
 * A fenced block that its text cannot close. Start it at the margin, on a line of its own.
 * Control characters and markers are defused, so offer a block as a `suggestion` only if it still includes the text.
 */
export function markdownBlock(text: string, language = ""): string {
  const code = withoutMarkers(printable(text));
  const fence = backticksAround(code, 3);
  return `${fence}${language}\n${code === "" ? "" : `${code}\n`}${fence}`;
}

// Entities, not backslashes, for what must hold in a table cell and beside a code span too.
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", "`": "&#96;", "|": "&#124;" };

const escapeText = (text: string): string =>
  text
    // GitHub finds mentions, references and emoji after it has undone escapes.
    .replace(/@(?=\w)|#(?=\d)|\bGH-(?=\d)|(?<![\w:]):(?=[\w+-]{1,40}:)/gi, `$&${ZERO_WIDTH}`)
    .replace(/[\\*[\]~$#]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&")
    .replace(/[&<`|]/g, (character) => ENTITIES[character] ?? character);

/** A code span, or an address. Addresses become code, since GitHub would link them and swallow the escapes. */
const CODE_OR_ADDRESS = /(?<!`)(`{1,8})(?!`)(.+?)(?<!`)\1(?!`)|(?:[a-z]{0,10}:\/\/|www\.)(?:[^\s`]*[^\s`.,;:!?)'"])?/gi;

/** One line, such as a title. Its inline code stays code. */
export function markdownLine(text: string): string {
  const line = collapseSpaces(printable(text));
  let result = "";
  let end = 0;
  for (const match of line.matchAll(CODE_OR_ADDRESS)) {
    // Two spans that touch would read as one longer run of backticks.
    result += escapeText(line.slice(end, match.index)) || (end > 0 ? " " : "");
    result += markdownCode(match[2]?.trim() ?? match[0]);
    end = match.index + match[0].length;
  }
  return (result + escapeText(line.slice(end))).replace(/^[-+=>:]/, "\\$&").replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** Makes the result of `markdownLine` or `markdownCode` fit for a table, where a bar ends the cell even in code. */
export const tableCell = (markdown: string): string => markdown.replace(/(\\*)\|/g, "$1$1\\|");

const OPENING_FENCE = /^( *)(`{3,}|~{3,})([^`]*)$/;
const LIST_MARKER = /^\s*([-*+]|\d{1,3}[.)]) +(?=\S)/;
/** GitHub draws or applies these instead of showing them. */
const ACTIVE_LANGUAGE = /^(suggestion|mermaid|math|geojson|topojson|stl)/i;

/** Paragraphs, such as a description. Simple lists, inline code and code blocks stay what they are. */
export function markdownProse(text: string): string {
  const lines = printable(text).split("\n");
  const result: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const [, indent = "", fence, info = ""] = OPENING_FENCE.exec(line) ?? [];
    if (!fence) {
      result.push(proseLine(line));
      continue;
    }
    const start = ++at;
    while (at < lines.length && !closes(fence, lines[at] ?? "")) at++;
    const code = lines.slice(start, at).map((inner) => (inner.startsWith(indent) ? inner.slice(indent.length) : inner));
    const language = /^[\w+#-]*/.exec(info.trim())?.[0] ?? "";
    result.push(markdownBlock(code.join("\n"), ACTIVE_LANGUAGE.test(language) ? "" : language));
  }
  const prose = result.join("\n").trim();
  // A caller may put a label before the text or a word after it, and a fence needs its own line.
  return prose.replace(/^(?=`{3,}[^`\n]*\n)/, "\n").replace(/\n`{3,}$/, "$&\n");
}

function proseLine(line: string): string {
  const [marker = "", bullet] = LIST_MARKER.exec(line) ?? [];
  return (bullet ? `${bullet} ` : "") + markdownLine(line.slice(marker.length));
}

const closes = (fence: string, line: string): boolean => /^(`+|~+)$/.test(line.trim()) && line.includes(fence);
