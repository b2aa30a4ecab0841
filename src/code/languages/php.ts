import type { Node } from "web-tree-sitter";
import { type Arguments, type Expression, type Parameter, UNKNOWN } from "../outline/outline.ts";
import { ancestorsOf, withoutComments } from "../outline/read-expression.ts";
import type { Language, ReadExpression } from "./language.ts";
import query from "./php.scm";
import { fullName, importedName, qualifiedName } from "./php-names.ts";

const DOC_TYPE = /@(?:var|return)\s+(?:\?|null\|)?([\w\\$]+)(?![\w\\[])/;
/** Only a file's first namespace is read, and a test may expect the error. */
const IS_IN_DOUBT = /^\s*namespace\b[\s\S]*^\s*namespace\b|ArgumentCountError/m;

const argumentsOf = (node: Node): Node | null => node.namedChildren.find(({ type }) => type === "arguments") ?? null;

/** Variables and properties keep their `$`, which sets them apart from functions and methods of the same name. */
export const php: Language = {
  grammars: { php: "php", phtml: "php" },
  query,
  syntax: {
    names: ["name"],
    memberNames: ["string_content"],
    members: {
      member_call_expression: ["object", "name"],
      nullsafe_member_call_expression: ["object", "name"],
      scoped_call_expression: ["scope", "name"],
      scoped_property_access_expression: ["scope", "name"],
      class_constant_access_expression: [0, -1],
      qualified_name: [0, -1],
      relative_name: [0, -1],
    },
    calls: {
      function_call_expression: ["function", "arguments"],
      member_call_expression: ["name", "arguments"],
      nullsafe_member_call_expression: ["name", "arguments"],
      scoped_call_expression: ["name", "arguments"],
      object_creation_expression: [0, argumentsOf],
      attribute: [0, "parameters"],
    },
    wrappers: {
      ...{ parenthesized_expression: 0, clone_expression: 0, named_type: 0, optional_type: 0, type_list: 0 },
      intersection_type: 0,
      union_type: (node) => node.namedChildren.find(({ type }) => type === "named_type") ?? null,
    },
    self: ["self", "static"],
    read,
    readParameters,
    readArguments,
    declaredName: (node) => (node.parent?.type === "member_access_expression" ? `$${node.text}` : node.text),
  },
  sharing: "packages",
  // A function or a constant that the namespace lacks is sought among the global ones.
  ambientImports: () => [""],
  hasOrderedLocals: true,
  hasSeparateMethods: true,
  certainty: { isOpen: () => true, checkedAt: ({ text }) => (IS_IN_DOUBT.test(text) ? undefined : "run") },
};

const word = (name: string, at: number): Expression =>
  /^(\$this|self|static)$/.test(name) ? { kind: "self", at } : { kind: "name", name, at, isType: false };

function read(node: Node, readPart: ReadExpression): Expression | undefined {
  switch (node.type) {
    case "variable_name":
      return word(node.text, node.startIndex);
    case "qualified_name":
    case "relative_name":
      return qualifiedName(node.text, node.tree);
    case "namespace_use_clause":
      return fullName(importedName(node));
    case "member_access_expression":
    case "nullsafe_member_access_expression":
      return { kind: "member", of: readPart(node.firstNamedChild), name: `$${node.childForFieldName("name")?.text}` };
    case "relative_scope":
      return node.text === "parent" ? readParent(node, readPart) : undefined;
    case "string_content":
      return readCallable(node, readPart);
    case "binary_expression":
      return node.childForFieldName("operator")?.text === "??" ? readPart(node.firstNamedChild) : UNKNOWN;
    case "comment": {
      const type = DOC_TYPE.exec(node.text)?.[1];
      if (!type) return UNKNOWN;
      return type.includes("\\") ? qualifiedName(type, node.tree) : word(type, node.startIndex);
    }
    default:
      return undefined;
  }
}

/** An instance of exactly the class after `extends`. */
function readParent(node: Node, readPart: ReadExpression): Expression {
  const type = [...ancestorsOf(node)].find(({ type }) => /^(class_declaration|anonymous_class)$/.test(type));
  const base = type?.namedChildren.find((child) => child.type === "base_clause");
  return base ? { kind: "call", callee: readPart(base.firstNamedChild) } : UNKNOWN;
}

/** The method in `[Cart::class, 'add']` or `[$this, 'add']`, as routes and callbacks name it. */
function readCallable(content: Node, readPart: ReadExpression): Expression {
  const element = content.parent?.parent;
  const pair = element?.type === "array_element_initializer" ? element.parent?.namedChildren : undefined;
  if (pair?.length !== 2 || pair[1]?.id !== element?.id || pair.some((part) => part.namedChildCount > 1))
    return UNKNOWN;
  const holder = pair[0]?.firstNamedChild;
  if (!holder || !/^\$|::class$/.test(holder.text)) return UNKNOWN;
  const of = readPart(holder.type === "class_constant_access_expression" ? holder.firstNamedChild : holder);
  return { kind: "member", of, name: content.text };
}

function readParameters(list: Node): Parameter[] {
  return withoutComments(list.namedChildren).map((node) => ({
    name: node.childForFieldName("name")?.text.replace(/^&\s*/, "") ?? node.text,
    isOptional: node.childForFieldName("default_value") !== null,
    isRest: node.type === "variadic_parameter",
  }));
}

function readArguments(all: readonly Node[]): Arguments {
  const keywords = all.flatMap((node) => node.childForFieldName("name") ?? []).map(({ text }) => `$${text}`);
  return { count: all.length - keywords.length, keywords, hasSpread: all.some(({ text }) => text.startsWith("...")) };
}
