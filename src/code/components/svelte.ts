import { findClosingBrace } from "./braces.ts";
import type { Component } from "./component.ts";
import { readMarkup, type Tag } from "./markup.ts";
import { Transcript } from "./transcript.ts";

const BLOCK_END = /\{\s*\/(\w+)\s*\}/y;
const KEYWORD = /\s*(?::else\s+if\b|[#:@]\w+|\.\.\.)/y;
/** The `$` of `$cart`, which reads the store `cart`. Runes and aliases such as `"$lib"` are none. */
const STORE_SIGN =
  /(?<![\w$"'`/]|[^.]\.)\$(?=[A-Za-z_])(?!(?:state|derived|effect|props|bindable|inspect|host)(?:\.\w+)?\s*[(<])/g;

export function readSvelte(text: string): Component {
  const out = new Transcript(text);
  readMarkup(out, {
    bracesInTags: "all",
    readBraces: (at) => readBraces(out, at),
    readTag: (tag) => readTag(out, tag),
    isScript: ({ depth }) => depth === 0,
  });
  const component = out.finish();
  return { ...component, code: component.code.replace(STORE_SIGN, " ") };
}

function readTag(out: Transcript, { name, start, attributes }: Tag): void {
  if (/^[A-Z]|\./.test(name)) out.name(start + 1, name);
  for (const { name, at, value } of attributes) {
    const [, directive = "", target = ""] = /^(\w+):([^|]+)/.exec(name) ?? [];
    if (directive === "let") out.declare(value ? out.slice(value) : target);
    const isShorthand = !value && /^(bind|class|style)$/.test(directive);
    if (isShorthand || /^(use|transition|in|out|animate)$/.test(directive)) out.name(at + directive.length + 1, target);
  }
}

function readBraces(out: Transcript, open: number): number {
  const blockEnd = out.match(BLOCK_END, open);
  if (blockEnd) {
    out.close(`#${blockEnd[1]}`, open);
    return open + blockEnd[0].length;
  }
  const head = out.match(KEYWORD, open + 1)?.[0] ?? "";
  const keyword = head.trim();
  const start = open + 1 + head.length;
  const end = findClosingBrace(out, start);
  const inside = out.slice({ start, end });
  // A snippet's name is visible around it, and its parameters inside.
  if (keyword === "#snippet") out.declare(/[\w$]+/.exec(inside)?.[0] ?? "");
  if (keyword.startsWith("#")) out.open(keyword, open);
  const [from, to] = codeIn(keyword, inside);
  // The key of `{#each items as item (keyOf(item))}` parses as a call.
  const key = (keyword === "#each" && /\([\s\S]*\)\s*$/.exec(inside.slice(to))?.[0]) || "";
  out.declare(inside.slice(0, from) + inside.slice(to, inside.length - key.length));
  out.expression({ start: start + from, end: start + to }, { start: open, end: end + 1 });
  out.write(end - key.length, key);
  return end + 1;
}

/** The part of a tag's text that is an expression. The rest declares names. */
function codeIn(keyword: string, inside: string): [from: number, to: number] {
  if (/^(#snippet|:then|:catch)$/.test(keyword)) return [0, 0];
  if (keyword === "@const") return [/^\s*(?:[{[][\s\S]*?[}\]])?[^=]*=/.exec(inside)?.[0].length ?? 0, inside.length];
  const divider = { "#each": /\sas\s(?![\s\S]*\sas\s)/, "#await": /\s(then|catch)(\s|$)/ }[keyword];
  return [0, divider?.exec(inside)?.index ?? inside.length];
}
