import type { Node } from "web-tree-sitter";
import type { Language, Part, ReadExpression } from "../languages/language.ts";
import { type Expression, lastName, UNKNOWN } from "./outline.ts";

/** No useful type survives a longer chain, and generated code has chains that would overflow the stack. */
const MAX_DEPTH = 24;

export const withoutComments = (nodes: readonly Node[]): Node[] => nodes.filter((node) => !node.isExtra);

export const unquote = (text: string): string => text.replace(/^["'`]|["'`]$/g, "");

/** Innermost first. */
export function* ancestorsOf(node: Node): Generator<Node> {
  for (let around = node.parent; around; around = around.parent) yield around;
}

export function partOf(node: Node, part: Part | undefined): Node | undefined {
  if (part === undefined) return undefined;
  if (typeof part === "number") return withoutComments(node.namedChildren).at(part);
  return (typeof part === "string" ? node.childForFieldName(part) : part(node)) ?? undefined;
}

export function expressionReader({ syntax }: Language): ReadExpression {
  let depth = 0;

  function read(node: Node | null | undefined): Expression {
    if (!node || depth > MAX_DEPTH) return UNKNOWN;
    depth++;
    const expression = syntax.read?.(node, read) ?? readCompound(node) ?? readWord(node);
    depth--;
    return expression;
  }

  function readCompound(node: Node): Expression | undefined {
    const { type } = node;
    const member = syntax.members[type];
    const call = syntax.calls[type];
    if (member) {
      const named = readMember(node, member);
      // In some grammars one node is both `a.b` and the call of it.
      return call ? { kind: "call", callee: named } : named;
    }
    if (call) return { kind: "call", callee: read(partOf(node, call[0])) };
    return type in syntax.wrappers ? unwrap(node) : undefined;
  }

  function readMember(node: Node, [objectPart, namePart]: readonly [Part, Part]): Expression {
    const object = partOf(node, objectPart);
    const name = partOf(node, namePart);
    if (!object || !name) return read(object ?? name);
    // The name may carry type arguments.
    const text = /[^<\s.]+/.exec(name.text)?.[0];
    return text ? { kind: "member", of: read(object), name: text } : UNKNOWN;
  }

  function unwrap(node: Node): Expression {
    const inner = read(partOf(node, syntax.wrappers[node.type]));
    if (!syntax.boxes?.includes(lastName(inner) ?? "")) return inner;
    const last = node.lastNamedChild;
    return read(last && /argument|parameter/.test(last.type) ? last.firstNamedChild : last);
  }

  function readWord(node: Node): Expression {
    if (node.namedChildCount > 0) return UNKNOWN;
    const { type, text, startIndex: at } = node;
    if (syntax.self?.includes(text)) return { kind: "self", at };
    if (syntax.super?.includes(text)) return { kind: "super", at };
    return syntax.names.includes(type) ? { kind: "name", name: text, at, isType: type === "type_identifier" } : UNKNOWN;
  }

  return read;
}
