import type { Node, Query } from "web-tree-sitter";
import type { Component } from "../components/component.ts";
import { declareComponent } from "../components/declare-component.ts";
import type { Language, ReadExpression } from "../languages/language.ts";
import { type Captures, capturedValue, isDefinition, kindOf, lineOf, spanOf } from "./captures.ts";
import {
  type Binding,
  contains,
  type Expression,
  type Outline,
  type Scope,
  type Span,
  scopeAt,
  UNKNOWN,
} from "./outline.ts";
import { type Declaration, declare, gatherDeclarations } from "./read-binding.ts";
import { expressionReader, unquote } from "./read-expression.ts";

/** An outline, with what can be asked only while its tree lives. */
export type Parsed = Readonly<{
  outline: Outline;
  root: Node;
  nodes: ReadonlyMap<Binding, Node>;
  /** The node ids of strings that serve as comments. */
  comments: ReadonlySet<number>;
}>;

const newScope = ({ start, end }: Span, kind: Scope["kind"]): Scope => ({
  start,
  end,
  kind,
  parent: undefined,
  owner: undefined,
  bindings: new Map(),
  wildcards: [],
});

/** How to read one file. */
export type Reading = Readonly<{
  language: Language;
  queries: Query[];
  code: string;
  component: Component | undefined;
}>;

export function readOutline(path: string, text: string, reading: Reading, root: Node): Parsed {
  const { language, queries, code, component } = reading;
  const matches = queries
    .flatMap((query) => query.matches(root))
    .map(({ captures }): Captures => Object.fromEntries(captures.map(({ name, node }) => [name, node])));
  const all = (capture: string): Node[] => matches.map((match) => match[capture]).filter((node) => node !== undefined);
  const outline: Outline = {
    ...{ path, text, code, component, language, scopes: [], bindings: [], exports: new Map(), reexports: [], uses: [] },
    top: newScope({ start: 0, end: text.length + 1 }, "method"),
    guards: all("guard").map(spanOf),
    contract: all("contract").map(spanOf),
    skipped: all("skip").map(spanOf),
    labels: new Set([...all("name"), ...all("label")].map((node) => node.startIndex)),
    errors: findErrors(root),
    packageName: all("package")[0]?.text.replaceAll("\\", ".") ?? language.packageOf?.(path) ?? "",
    isCommonJs: all("commonjs").length > 0,
  };

  const read = expressionReader(language);
  const declarations = gatherDeclarations(matches);
  const scopeOfNode = nestScopes(outline, matches, declarations);
  const nodes = new Map<Binding, Node>();
  const declaredAt = new Map<number, Binding>();
  for (const declaration of declarations) {
    const binding = declare(outline, declaration, scopeOfNode, read);
    const node = binding?.inner && (declaration.captures.whole ?? declaration.captures[binding.kind]);
    if (binding) declaredAt.set(declaration.name.startIndex, binding);
    if (binding && node) nodes.set(binding, node);
  }
  for (const match of matches) addLinks(outline, match, declaredAt, read);
  const whole = component && declareComponent(outline);
  if (whole) nodes.set(whole, root);
  return { outline, root, nodes, comments: new Set(all("comment").map(({ id }) => id)) };
}

function findErrors(root: Node): Outline["errors"] {
  const errors: Outline["errors"] = [];
  const pending = root.hasError ? [root] : [];
  for (const node of pending) {
    if (node.isError || node.isMissing) errors.push({ ...spanOf(node), line: lineOf(node) });
    else pending.push(...node.children.filter((child) => child.hasError || child.isMissing));
  }
  return errors.sort((a, b) => a.start - b.start);
}

function nestScopes(outline: Outline, matches: readonly Captures[], declarations: Declaration[]): Map<number, Scope> {
  const byNode = new Map<number, Scope>();
  const add = (node: Node | undefined, kind: Scope["kind"]): void => {
    if (node && (!byNode.has(node.id) || kind !== "block")) byNode.set(node.id, newScope(spanOf(node), kind));
  };
  for (const match of matches) {
    add(match.scope, "block");
    add(match["scope.function"], "function");
    add(match["scope.method"], "method");
  }
  for (const { captures } of declarations) {
    const kind = kindOf(captures);
    if (kind && isDefinition(kind)) add(captures[kind], "block");
    // Its members are declared in it, and not in a block inside it.
    if (kind === "namespace") byNode.delete(captures.body?.id ?? 0);
  }
  let open = outline.top;
  for (const scope of [...byNode.values()].sort((a, b) => a.start - b.start || b.end - a.end)) {
    while (open.parent && open.end < scope.end) open = open.parent;
    scope.parent = open;
    outline.scopes.push(scope);
    open = scope;
  }
  return byNode;
}

function addLinks(outline: Outline, match: Captures, declaredAt: Map<number, Binding>, read: ReadExpression): void {
  const { export: exported, exports: pattern, reexport, wildcard } = match;
  const value = (): Expression => capturedValue(match, read) ?? UNKNOWN;
  if (reexport) outline.reexports.push({ value: value(), line: lineOf(reexport), isStatement: "source" in match });
  if (wildcard) scopeAt(outline, wildcard.startIndex).wildcards.push(value());
  if (exported) addExport(outline, match, exported, declaredAt.get(exported.startIndex), read);
  if (!pattern) return;
  for (const binding of outline.bindings.filter(({ start }) => contains(spanOf(pattern), start))) {
    outline.exports.set(binding.name, { value: { kind: "declared", binding }, line: binding.line, isStatement: false });
  }
}

function addExport(
  outline: Outline,
  match: Captures,
  word: Node,
  binding: Binding | undefined,
  read: ReadExpression,
): void {
  const name = match.default ? "default" : unquote(word.text);
  const isStatement = "source" in match;
  // The pattern for any `export default` also matches those that a closer pattern knows more about.
  if (word.type === "default" && !match.local && !isStatement && outline.exports.has(name)) return;
  const own: Expression = {
    kind: "name",
    name: unquote((match.local ?? word).text),
    at: outline.text.length,
    isType: false,
  };
  const value: Expression = binding ? { kind: "declared", binding } : (capturedValue(match, read) ?? own);
  outline.exports.set(name, { value, line: lineOf(word), isStatement });
}
