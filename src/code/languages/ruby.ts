import type { Node } from "web-tree-sitter";
import type { Expression } from "../outline/outline.ts";
import type { Language, ReadExpression } from "./language.ts";
import query from "./ruby.scm";

export const ruby: Language = {
  grammars: { rb: "ruby", rake: "ruby" },
  query,
  syntax: {
    names: ["identifier", "constant", "instance_variable"],
    members: { call: ["receiver", "method"], scope_resolution: ["scope", "name"] },
    calls: { call: ["method", "arguments"] },
    wrappers: { parenthesized_statements: -1 },
    self: ["self"],
    isCall: (_callee, parent) => isConstruction(parent),
    read,
  },
  sharing: "packages",
  hasImplicitSelf: true,
  hasNestedPackages: true,
  hasOrderedLocals: true,
  hasSeparateMethods: true,
};

function read(node: Node, readPart: ReadExpression): Expression | undefined {
  const receiver = node.type === "call" ? node.childForFieldName("receiver") : null;
  if (!receiver || !isConstruction(node)) return undefined;
  return /^(constant|scope_resolution)$/.test(receiver.type) ? { kind: "call", callee: readPart(receiver) } : undefined;
}

function isConstruction(node: Node): boolean {
  return node.type === "call" && node.childForFieldName("method")?.text === "new";
}
