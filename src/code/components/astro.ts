import type { Span } from "../outline/outline.ts";
import { findClosingBrace } from "./braces.ts";
import type { Component } from "./component.ts";
import { type Dialect, hasAttribute, readMarkup, type Tag } from "./markup.ts";
import { isBlank, Transcript } from "./transcript.ts";

const FRONT_MATTER = /^((?:\s|<!--(?:(?!-->)[\s\S])*-->)*---)([\s\S]*?\n)[ \t]*---/;

export function readAstro(text: string): Component {
  const out = new Transcript(text);
  const [whole = "", fence = "", script] = FRONT_MATTER.exec(text) ?? [];
  if (script) out.script({ start: fence.length, end: fence.length + script.length }, "ts");
  const dialect: Dialect = {
    bracesInTags: "unquoted",
    readBraces: (at) => readBraces(out, dialect, at),
    readTag: (tag) => readTag(out, tag),
    isRaw: (tag) => hasAttribute(tag, "is:raw"),
    // Astro bundles a script only if it has no attributes. The others cannot import from the project.
    isScript: ({ attributes }) => attributes.length === 0 && out.separator === ";",
  };
  readMarkup(out, dialect, whole.length);
  const component = out.finish();
  return { ...component, scripts: component.scripts.map((script) => ({ ...script, lang: "ts" })) };
}

function readTag(out: Transcript, { name, start, attributes }: Tag): void {
  if (/^[A-Z]|\./.test(name)) out.name(start + 1, name);
  for (const { value } of attributes) {
    if (value && out.text[value.start] === "`") out.write(value.start - 1, out.separator + out.slice(value));
  }
}

/** An element inside an expression becomes an array of its code: `<li>{a}</li>` is `[0 ,[a]    ]`. */
function readBraces(out: Transcript, dialect: Dialect, open: number): number {
  const { separator } = out;
  const start = open + 1 + (out.match(/\s*\.\.\./y, open + 1)?.[0].length ?? 0);
  const code: Span[] = [];
  let from = start;
  out.separator = ",";
  const end = findClosingBrace(out, start, (at) => {
    code.push({ start: from, end: at });
    from = readMarkup(out, dialect, at, true);
    out.write(at, /^<([A-Z]|\w+\.)/.test(out.text.slice(at, at + 40)) ? "[" : "[0");
    out.write(from - 1, "]");
    return from;
  });
  out.separator = separator;
  if (isBlank(out.slice({ start, end }))) return end + 1;
  for (const span of [...code, { start: from, end }]) out.write(span.start, out.slice(span));
  out.enclose({ start: open, end: end + 1 });
  return end + 1;
}
