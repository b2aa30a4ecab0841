import type { Node } from "web-tree-sitter";
import type { Expression } from "../outline/outline.ts";
import query from "./kotlin.scm";
import type { Language, ReadExpression } from "./language.ts";

export const kotlin: Language = {
  grammars: { kt: "kotlin", kts: "kotlin" },
  alsoCalledFrom: ["java"],
  query,
  syntax: {
    names: ["identifier"],
    members: { navigation_expression: [0, -1] },
    calls: { call_expression: [0, argumentsOf], constructor_invocation: [0, 1] },
    wrappers: {
      ...{ parenthesized_expression: 0, unary_expression: "argument", as_expression: "right" },
      ...{ nullable_type: 0, explicit_delegation: 0 },
    },
    aroundNames: ["user_type"],
    self: ["this"],
    super: ["super"],
    read,
  },
  sharing: "packages",
  declares: (name) => new RegExp(`\\b(class|interface|object|typealias|fun|va[lr])\\s+(<.*>\\s*)?${name}\\b`),
  skimming: { opensBody: /^(?!.*\b(class|interface|object)\b).*\bfun [^=]*\{\s*$/ },
  hasFreeFileNames: true,
  hasImplicitSelf: true,
  hasOverloads: true,
  hasOrderedLocals: true,
  hasSeparateMethods: true,
};

/** A lambda after the parentheses is one more argument, so their count says nothing. */
function argumentsOf(call: Node): Node | null {
  const hasLambda = [call.lastNamedChild, call.nextNamedSibling].some((node) => node?.type === "annotated_lambda");
  return hasLambda ? null : call.lastNamedChild;
}

function read(node: Node, readPart: ReadExpression): Expression | undefined {
  if (node.type === "qualified_identifier") {
    const [, specifier = "", name = ""] = /^(?:(.*)\.)?(.*)$/.exec(node.text) ?? [];
    return { kind: "member", of: { kind: "module", specifier }, name };
  }
  if (node.type !== "user_type") return undefined;
  const [first, ...rest] = node.namedChildren.filter(({ type }) => type === "identifier");
  return rest.reduce((of: Expression, { text }) => ({ kind: "member", of, name: text }), readPart(first));
}
