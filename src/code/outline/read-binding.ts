import type { Node } from "web-tree-sitter";
import { remember } from "../../base/collections.ts";
import type { ReadExpression } from "../languages/language.ts";
import { type Captures, capturedValue, isDefinition, kindOf, lineOf, spanOf } from "./captures.ts";
import {
  type Binding,
  type BindingKind,
  isContainer,
  type Outline,
  type Parameter,
  rootOf,
  type Scope,
  scopeAt,
  scopesFrom,
} from "./outline.ts";
import { unquote, withoutComments } from "./read-expression.ts";

/** All that the patterns of a query say about one name. */
export type Declaration = Readonly<{ name: Node; captures: Captures; bases: Node[] }>;

export function gatherDeclarations(matches: readonly Captures[]): Declaration[] {
  const byName = new Map<number, Declaration>();
  for (const match of matches) {
    const { name } = match;
    if (!name) continue;
    const declaration = remember(byName, name.startIndex, () => ({ name, captures: {}, bases: [] }));
    Object.assign(declaration.captures, match);
    if (match.base) declaration.bases.push(match.base);
    if (match.mixin) declaration.bases.unshift(match.mixin);
  }
  return [...byName.values()].sort((a, b) => a.name.startIndex - b.name.startIndex);
}

/** Adds a declaration to the outline and to the scope that it belongs in. */
export function declare(
  outline: Outline,
  declaration: Declaration,
  scopeOfNode: ReadonlyMap<number, Scope>,
  read: ReadExpression,
): Binding | undefined {
  const { name, captures } = declaration;
  const kind = kindOf(captures);
  const node = kind && captures[kind];
  if (!kind || !node) return undefined;
  const inner = isDefinition(kind) ? scopeOfNode.get(node.id) : undefined;
  const around = inner?.parent ?? scopeAt(outline, name.startIndex);
  const scope = captures.hoisted ? hoist(around, kind) : around;
  if (!scope) return undefined;

  const binding = readBinding({ outline, kind, scope, inner }, node, declaration, read);
  if (inner) inner.owner ??= binding;
  add(binding);
  // `const a = require("m").a` imports, and so uses nothing.
  if (binding.kind !== kind) outline.skipped.push(spanOf(node));
  // A parameter of a constructor that is a field as well.
  const container = captures.shared && hoist(scope, "field");
  if (container) add({ ...binding, kind: "field", scope: container });
  return binding;
}

function readBinding(
  { outline, kind, scope, inner }: Pick<Binding, "outline" | "kind" | "scope" | "inner">,
  node: Node,
  { name, captures, bases }: Declaration,
  read: ReadExpression,
): Binding {
  const { annotation, body, parameters } = captures.callable ? partsOf(captures.callable) : captures;
  const value = capturedValue(captures, read);
  const isRequired = value && outline.language.sharing === "exports" && rootOf(value).kind === "module";
  const readParameters = outline.language.syntax.readParameters ?? readPlainParameters;
  const end = node.endIndex;
  return {
    name: nameOf(name, kind, captures, outline),
    qualifier: captures.qualifier?.text.replaceAll("::", "."),
    kind: isRequired && /variable|constant/.test(kind) ? "import" : kind,
    outline,
    scope,
    inner,
    start: node.startIndex,
    end,
    bodyStart: body?.startIndex ?? end,
    line: lineOf(captures.whole ?? node),
    endLine: inner ? node.endPosition.row + 1 : lineOf(node),
    nameLine: lineOf(name),
    value,
    annotation: annotation ? read(annotation) : undefined,
    bases: bases.map(read),
    owner: captures.owner && read(captures.owner),
    parameters: parameters ? readParameters(parameters, read) : undefined,
    isWrapped: captures.wrapped !== undefined,
    isStatement: captures.source !== undefined || captures.statement !== undefined,
  };
}

function nameOf(node: Node, kind: BindingKind, { source }: Captures, { language }: Outline): string {
  // A definition without a name is marked by one of its tokens.
  if (!node.isNamed) return kind === "constructor" ? kind : "default";
  const text = unquote(language.syntax.declaredName?.(node) ?? node.text).replace(/^:/, "");
  return source?.id === node.id ? (language.importName?.(text) ?? text) : text;
}

function add(binding: Binding): void {
  binding.outline.bindings.push(binding);
  remember(binding.scope.bindings, binding.name, () => []).push(binding);
}

const hoist = (around: Scope, kind: BindingKind): Scope | undefined =>
  [...scopesFrom(around)].find((scope) =>
    kind === "field" ? scope.owner && isContainer(scope.owner) : scope.kind !== "block",
  );

/** A function that is a value takes its name from the node around it. */
const partsOf = (callable: Node): Partial<Record<string, Node | null>> => ({
  parameters: callable.childForFieldName("parameters") ?? callable.childForFieldName("parameter"),
  annotation: callable.childForFieldName("return_type"),
  body: callable.childForFieldName("body"),
});

/** Enough to tell overloads apart. */
const readPlainParameters = (list: Node): Parameter[] =>
  withoutComments(list.namedChildren)
    .filter((node) => /parameter(_declaration)?$/.test(node.type))
    .map((node) => ({
      name: node.text,
      isOptional: /=|^this\s/.test(node.text) || node.nextSibling?.type === "=",
      isRest: /\.\.\.|\b(vararg|params)\b/.test(list.text),
    }));
