import { createScanner, type Node } from "jsonc-parser";

// Two edits of JSON text, of which the second undoes the first to the byte. jsonc-parser's own reformat their neighbours.

/** The value of a property. Of two with one name the last counts, as for `JSON.parse`. */
export const propertyOf = (object: Node | undefined, name: string): Node | undefined =>
  object?.type === "object"
    ? object.children?.findLast(({ children }) => children?.[0]?.value === name)?.children?.[1]
    : undefined;

const endOf = (node: Node): number => node.offset + node.length;

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";

export function layoutOf(text: string): { newline: string; step: string } {
  return { newline: text.includes("\r\n") ? "\r\n" : "\n", step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  " };
}

/** Adds `member`, an element or a `"name": value`, at the end of an array or object, on lines of its own. */
export function append(text: string, container: Node, member: string): string {
  const { newline, step } = layoutOf(text);
  const outer = indentAt(text, container.offset);
  const lines = `\n${member}`.replaceAll("\n", newline + outer + step);
  const close = endOf(container) - 1;
  const last = container.children?.at(-1);
  if (!last) return text.slice(0, close) + lines + newline + outer + text.slice(close);
  // A comment after the last member stays with it.
  const comments = text.slice(endOf(last), close).replace(/[ \t]*$|\r?\n\s*$/, "");
  return `${text.slice(0, endOf(last))},${comments}${lines}${text.slice(endOf(last) + comments.length)}`;
}

/** Takes out an element, or the property that holds this value. */
export function remove(text: string, value: Node): string {
  const member = value.parent?.type === "property" ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const after = text.slice(endOf(member));
  const whole = text.slice(0, member.offset);
  // The line break goes too, unless it ends a comment that would then swallow what follows.
  const gap = text.slice(previous ? endOf(previous) : member.parent?.offset, member.offset);
  const endsComment = /\/\/.*\r?\n[ \t]*$/.test(gap.replace(/(\/\/.*)|\/\*[\s\S]*?\*\//g, "$1"));
  const isNeeded = endsComment && (siblings.length === 1 || !/^,?[ \t]*\r?\n/.test(after));
  const before = isNeeded ? whole : whole.replace(/\r?\n[ \t]*$/, "");
  if (siblings.length === 1) return before + after.replace(/^\s*(?=[\]}])/, "");
  const without = (part: string, at: number): string => part.slice(0, at) + part.slice(at + 1);
  return previous
    ? without(before, commaAfter(text, previous)) + after
    : before + without(after, commaAfter(text, member) - endOf(member));
}

function commaAfter(text: string, member: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return scanner.getTokenOffset();
}
