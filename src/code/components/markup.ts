import type { Span } from "../outline/outline.ts";
import type { Transcript } from "./transcript.ts";

/** `value` includes its quotes or braces. */
export type Attribute = Readonly<{ name: string; at: number; value: Span | undefined }>;
export type Tag = Span & Readonly<{ name: string; attributes: readonly Attribute[]; depth: number }>;

/** What sets one framework's markup apart. */
export type Dialect = Readonly<{
  /** Reads what starts with the brace at this offset, and returns its end. */
  readBraces(at: number): number;
  /** Where braces in a tag are code: anywhere, only outside quotes, or nowhere. */
  bracesInTags: "all" | "unquoted" | "none";
  readTag(tag: Tag): void;
  /** Its content is neither a template nor a script of the component. */
  isRaw?(tag: Tag): boolean;
  isScript(tag: Tag): boolean;
}>;

const NEXT = /<!--|<\/?(?:[A-Za-z][^\s/>{]*|(?=>))|\{/g;
const IN_TAG = /\/?>|\{|[^\s/>={]+/g;
const EQUALS = /\s*=\s*/y;
const UNQUOTED = /(?:[^\s>/]|\/(?!>))*/y;
const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

export const hasAttribute = ({ attributes }: Tag, wanted: string): boolean =>
  attributes.some(({ name }) => name === wanted);

export function attributeOf(out: Transcript, { attributes }: Tag, wanted: string): string | undefined {
  const value = attributes.find(({ name }) => name === wanted)?.value;
  return value && out.slice(value).replace(/^["']|["']$/g, "");
}

/** Reads to the end of the text or, with `onlyOneElement`, of the element at `start`. Returns where it stopped. */
export function readMarkup(out: Transcript, dialect: Dialect, start = 0, onlyOneElement = false): number {
  const depth = out.frames.length;
  for (let at = start, next = out.match(NEXT, at); next; next = out.match(NEXT, at)) {
    const { 0: token, index } = next;
    if (token === "{") at = dialect.readBraces(index);
    else if (token === "<!--") at = out.after("-->", index);
    else if (token.startsWith("</")) {
      at = out.after(">", index);
      out.close(token.slice(2), at);
    } else at = readElement(out, dialect, token.slice(1), index);
    if (onlyOneElement && out.frames.length <= depth) return at;
  }
  return out.text.length;
}

function readElement(out: Transcript, dialect: Dialect, name: string, start: number): number {
  const depth = out.frames.length;
  out.open(name, start);
  const tag = { name, start, depth, ...readAttributes(out, dialect, start + name.length + 1) };
  dialect.readTag(tag);
  let { end } = tag;
  if (!out.text.startsWith("/>", end - 2) && !VOID_ELEMENT.test(name)) {
    if (name !== "script" && name !== "style" && !dialect.isRaw?.(tag)) return end;
    const closer = out.text.indexOf(`</${name}`, end);
    const content = { start: end, end: closer < 0 ? out.text.length : closer };
    const lang = attributeOf(out, tag, "lang") ?? "js";
    const isCode =
      /^([jt]sx?|(java|type)script)$/.test(lang) && /module|script|^$/.test(attributeOf(out, tag, "type") ?? "");
    if (name === "script" && isCode && dialect.isScript(tag)) out.script(content, lang);
    end = out.after(">", content.end);
  }
  out.close(name, end);
  return end;
}

function readAttributes(out: Transcript, dialect: Dialect, start: number): Pick<Tag, "attributes" | "end"> {
  const attributes: Attribute[] = [];
  for (let at = start, next = out.match(IN_TAG, at); next; next = out.match(IN_TAG, at)) {
    const { 0: name, index } = next;
    at = index + name.length;
    if (name.endsWith(">")) return { attributes, end: at };
    if (name === "{") {
      if (dialect.bracesInTags !== "none") at = dialect.readBraces(index);
      continue;
    }
    const equals = out.match(EQUALS, at)?.[0];
    const value = equals ? { start: at + equals.length, end: readValue(out, dialect, at + equals.length) } : undefined;
    attributes.push({ name, at: index, value });
    at = value?.end ?? at;
  }
  return { attributes, end: out.text.length };
}

function readValue(out: Transcript, dialect: Dialect, start: number): number {
  const { text } = out;
  const quote = text.charAt(start);
  if (quote === "{" && dialect.bracesInTags !== "none") return dialect.readBraces(start);
  if (!/["'`]/.test(quote)) return start + (out.match(UNQUOTED, start)?.[0].length ?? 0);
  // The braces of a script's `generics` attribute belong to a type.
  const hasCode = dialect.bracesInTags === "all" && !text.endsWith("generics=", start);
  let at = start + 1;
  while (at < text.length && text[at] !== quote) at = hasCode && text[at] === "{" ? dialect.readBraces(at) : at + 1;
  return at + 1;
}
