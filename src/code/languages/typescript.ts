import type { Node } from "web-tree-sitter";
import { type Binding, contains, type Expression, lastName, type Outline, type Parameter } from "../outline/outline.ts";
import { unquote, withoutComments } from "../outline/read-expression.ts";
import type { Language, ReadExpression } from "./language.ts";
import query from "./typescript.scm";
import { resolveModule } from "./typescript-modules.ts";

const USES_COMMONJS = /\bmodule\.exports\b|^\s*exports\s*[.[=]|\(\s*exports\s*[,)]/m;
const COMPUTED_EXPORTS = /\bexports\b(?!\.[\w$]+|\s*=\s*\{)/;
const LAZY_COMPONENT = /^defineAsyncComponent\(\s*\(\)\s*=>\s*import\(\s*["']([^"']+)["']\s*\),?\s*\)$/;
const EXTERNAL_SCRIPT = /<script\b[^>]*\ssrc=/;
const UNCHECKED = /@ts-nocheck|@vue-(ignore|expect-error|skip)/;

export const typescript: Language = {
  grammars: {
    ...{ ts: "typescript", mts: "typescript", cts: "typescript" },
    ...{ tsx: "tsx", js: "tsx", jsx: "tsx", mjs: "tsx", cjs: "tsx" },
    ...{ vue: "typescript", svelte: "typescript", astro: "typescript" },
  },
  query: (grammar) => (grammar === "tsx" ? query : query.replace(/^\(jsx_.*$/gm, "")),
  syntax: {
    names: ["identifier", "type_identifier", "shorthand_property_identifier"],
    memberNames: ["property_identifier", "private_property_identifier"],
    members: {
      member_expression: ["object", "property"],
      nested_type_identifier: ["module", "name"],
      nested_identifier: [0, -1],
    },
    calls: {
      call_expression: ["function", "arguments"],
      new_expression: ["constructor", "arguments"],
      jsx_opening_element: ["name"],
      jsx_self_closing_element: ["name"],
    },
    wrappers: {
      ...{ parenthesized_expression: -1, await_expression: 0, non_null_expression: 0, satisfies_expression: 0 },
      ...{ as_expression: -1, type_annotation: 0, parenthesized_type: 0, generic_type: "name", type_query: 0 },
    },
    boxes: ["Promise", "Readonly", "Partial", "Required", "NonNullable", "Awaited", "Pick", "Omit", "InstanceType"],
    self: ["this"],
    super: ["super"],
    read,
    readParameters,
  },
  sharing: "exports",
  resolveModule,
  forwarding: /\bexport\s*(type\s*)?[*=]|\bmodule\.exports\s*=/,
  isPublic,
  skimming: {
    opensBody: /^(?!.*\b(class|interface|type \w+|constructor)\b).*(\)|=>|\):[^=(]*[\w>\]]) \{\s*$/,
    reachesOut: /^\s*@|\b(var|exports?|prototype)\b/,
    declaration:
      /^\s*(this\.\w+ =|(import|const|let|using|async|function|abstract|class|interface|type|enum|namespace|module|declare)\b)/,
  },
  certainty: {
    isOpen: ({ path, text, component }) =>
      /\.d\.[cm]?ts$/.test(path) ||
      (component !== undefined && EXTERNAL_SCRIPT.test(text)) ||
      (USES_COMMONJS.test(text) && COMPUTED_EXPORTS.test(text)),
    checkedAt: (outline) => (isTyped(outline) && !UNCHECKED.test(outline.text) ? "compile" : undefined),
    suppression: /@ts-(ignore|expect-error)/,
  },
};

const isTyped = ({ path, component }: Outline): boolean =>
  component
    ? component.scripts.length > 0 && component.scripts.every(({ lang }) => lang.startsWith("t"))
    : /\.[cm]?tsx?$/i.test(path);

function isPublic({ name, kind, start, outline }: Binding): boolean {
  // Vue's options and Svelte's `export let` are parts of the component.
  const isPart = outline.component && (name === "default" || outline.contract.some((span) => contains(span, start)));
  if (kind === "constant" && isPart) return false;
  return outline.exports.has(name) || [...outline.exports.values()].some(({ value }) => lastName(value) === name);
}

function read(node: Node, readPart: ReadExpression): Expression | undefined {
  if (node.type === "union_type") {
    return readPart(node.namedChildren.find((choice) => !/^(null|undefined)$/.test(choice.text)));
  }
  if (node.type === "lookup_type") {
    const key = node.lastNamedChild?.text ?? "";
    return { kind: "member", of: readPart(node.firstNamedChild), name: unquote(key) };
  }
  if (node.type !== "call_expression") return undefined;
  const lazy = LAZY_COMPONENT.exec(node.text)?.[1];
  if (lazy) return { kind: "member", of: { kind: "module", specifier: lazy }, name: "default" };
  const specifier = /^(?:require|import)\s*\(\s*(?:\/\*.*?\*\/\s*)?["'`]([^"'`$]+)["'`]\s*,?\s*\)$/.exec(
    node.text,
  )?.[1];
  return specifier ? { kind: "module", specifier } : undefined;
}

function readParameters(list: Node, readType: ReadExpression): Parameter[] {
  if (list.type === "identifier") return [{ name: list.text, isOptional: false, isRest: false }];
  return withoutComments(list.namedChildren).flatMap((node) => {
    const pattern = node.childForFieldName("pattern");
    const type = node.childForFieldName("type")?.lastNamedChild;
    if (pattern?.type === "this") return [];
    return {
      name: pattern?.text ?? node.text,
      isOptional: node.type !== "required_parameter" || node.childForFieldName("value") !== null,
      isRest: pattern?.type === "rest_pattern",
      isPattern: pattern?.type === "object_pattern" || pattern?.type === "array_pattern",
      typeText: type?.text,
      type: type ? readType(type) : undefined,
    };
  });
}
