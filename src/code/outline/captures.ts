import type { Node } from "web-tree-sitter";
import type { ReadExpression } from "../languages/language.ts";
import { BINDING_KINDS, type BindingKind, type Expression, type Span } from "./outline.ts";
import { unquote } from "./read-expression.ts";

/** The captures of a query's match, by name. docs/call-graph.md explains them. */
export type Captures = Partial<Record<string, Node>>;

export const spanOf = (node: Node): Span => ({ start: node.startIndex, end: node.endIndex });
export const lineOf = (node: Node): number => node.startPosition.row + 1;

// `hasOwn`, because every object has a `constructor`.
export const kindOf = (captures: Captures): BindingKind | undefined =>
  BINDING_KINDS.find((kind) => Object.hasOwn(captures, kind));

export const isDefinition = (kind: BindingKind): boolean =>
  kind !== "import" && kind !== "field" && kind !== "variable";

/** `@value`, or the module `@source`; with `@key` or `@default`, that member of it. */
export function capturedValue(captures: Captures, read: ReadExpression): Expression | undefined {
  const { source, value, key } = captures;
  const whole: Expression | undefined = source
    ? { kind: "module", specifier: unquote(source.text) }
    : value && read(value);
  const name = captures.default ? "default" : key && unquote(key.text);
  return whole && name ? { kind: "member", of: whole, name } : whole;
}
