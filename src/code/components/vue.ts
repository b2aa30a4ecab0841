import type { Component } from "./component.ts";
import { type Attribute, attributeOf, hasAttribute, readMarkup, type Tag } from "./markup.ts";
import { camelCase, pascalCase } from "./names.ts";
import { Transcript } from "./transcript.ts";

const BUILT_IN = /^v-(if|else|else-if|for|on|bind|model|slot|show|text|html|pre|once|memo|cloak)$/;
const ENTITIES: Readonly<Record<string, string>> = { "&amp;&amp;": "&&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };

export function readVue(text: string): Component {
  const out = new Transcript(text);
  let hasSetup = false;
  const readBraces = (start: number): number => {
    if (text[start + 1] !== "{" || out.frames.length === 0) return start + 1;
    const end = out.after("}}", start);
    out.expression({ start: start + 2, end: end - 2 }, { start: start + 1, end });
    return end;
  };
  const readTag = (tag: Tag): void => {
    if (tag.depth === 0) hasSetup ||= tag.name === "script" && hasAttribute(tag, "setup");
    if (tag.depth === 0 || hasAttribute(tag, "v-pre")) return;
    if (/[A-Z.-]/.test(tag.name)) out.name(tag.start + 1, tag.name.includes(".") ? tag.name : pascalCase(tag.name));
    for (const attribute of tag.attributes) readAttribute(out, attribute);
  };
  const isRaw = (tag: Tag): boolean =>
    tag.depth === 0
      ? tag.name !== "template" || (attributeOf(out, tag, "lang") ?? "html") !== "html"
      : hasAttribute(tag, "v-pre");
  readMarkup(out, { readBraces, readTag, isRaw, bracesInTags: "none", isScript: ({ depth }) => depth === 0 }, 0);
  return { ...out.finish(), usesOptions: !hasSetup };
}

function readAttribute(out: Transcript, { name, at, value }: Attribute): void {
  const directive = /^v-[\w-]+/.exec(name)?.[0];
  if (directive && !BUILT_IN.test(directive)) out.name(at + 1, camelCase(directive));
  // `:total` is short for `:total="total"`.
  if (!value && name.startsWith(":") && !/^:(class|for)$/.test(name)) out.name(at + 1, camelCase(name.slice(1)));
  if (!value || !/^(v-|[:@#.]|slot-scope$)/.test(name)) return;

  const isQuoted = /["']/.test(out.text.charAt(value.start));
  const around = isQuoted ? value : { start: value.start - 1, end: value.end + 1 };
  const code = { start: around.start + 1, end: around.end - 1 };
  if (/^(v-slot|#|slot-scope)/.test(name)) {
    out.declare(out.slice(code));
    return;
  }
  const [head = "", pattern = ""] = (name === "v-for" && /^([\s\S]*?)\s(?:in|of)\s/.exec(out.slice(code))) || [];
  out.declare(pattern);
  // A handler may hold several statements.
  out.expression({ ...code, start: code.start + head.length }, around, /^(@|v-on:)/.test(name) ? "{}" : "[]");
  for (const { 0: entity, index } of out.slice(code).matchAll(/&amp;&amp;|&(?:lt|gt|quot);/g)) {
    out.write(code.start + index, (ENTITIES[entity] ?? "").padStart(entity.length));
  }
}
