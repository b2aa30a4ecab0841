import type { Node } from "web-tree-sitter";
import type { Language, ReadExpression } from "../languages/language.ts";
import { type Arguments, contains, type Expression, lastName, type Outline, rootOf, type Use } from "./outline.ts";
import { expressionReader, partOf, withoutComments } from "./read-expression.ts";

/** The names to look for. A default export has none of its own, so the stem of its module's name stands in. */
export type Wanted = Readonly<{
  names: ReadonlySet<string>;
  stems: ReadonlySet<string>;
  /** The names that a text holds. A large change wants thousands, and each file holds few. */
  namesIn: (text: string) => string[];
}>;

export function wantedBy({ names, stems }: Readonly<Record<"names" | "stems", readonly string[]>>): Wanted {
  const pattern = wordPattern(new Set(names), "g");
  return { names: new Set(names), stems: new Set(stems), namesIn: (text) => text.match(pattern) ?? [] };
}

/** Matches any of the names as a whole word. */
export function wordPattern(names: Iterable<string>, flags = ""): RegExp {
  const choices = [...names].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(?<![\\w$])(?:${choices.join("|") || "(?!)"})(?![\\w$])`, flags);
}

/** Whether an import or an export may lead to something wanted. */
export function mayBeWanted(value: Expression | undefined, { names, stems }: Wanted): boolean {
  const name = lastName(value);
  if (name !== undefined && name !== "default") return names.has(name);
  const root = value && rootOf(value);
  if (root?.kind !== "module" || stems.size === 0) return false;
  return (
    /(^|\/)(\.\.?\/?|index(\.\w+)?)$/.test(root.specifier) || [...stems].some((stem) => root.specifier.includes(stem))
  );
}

/** The wanted names, and those that this file gives to them. */
function localNames(outline: Outline, wanted: Wanted): Set<string> {
  const imports = outline.bindings.filter(({ kind, value }) => kind === "import" && mayBeWanted(value, wanted));
  return new Set([...wanted.namesIn(outline.code), ...imports.map((binding) => binding.name)]);
}

/** Words that may be uses. It takes the syntax tree to tell them from strings and comments. */
export function findMentions(outline: Outline, wanted: Wanted): RegExpExecArray[] {
  const names = localNames(outline, wanted);
  // Constructors call each other under other names.
  const { self = [], super: base = [] } = outline.language.syntax;
  const isHeir = outline.bindings.some(({ bases }) => bases.some((type) => names.has(lastName(type) ?? "")));
  const isHome = outline.bindings.some(
    ({ kind, scope }) => kind === "constructor" && names.has(scope.owner?.name ?? ""),
  );
  for (const word of [...(isHeir ? base : []), ...(isHome ? self : [])]) names.add(word);

  return [...outline.code.matchAll(wordPattern(names, "g"))].filter(
    ({ index }) => !outline.labels.has(index) && !outline.skipped.some((span) => contains(span, index)),
  );
}

export function readUses(outline: Outline, root: Node, mentions: readonly RegExpExecArray[]): Use[] {
  const read = expressionReader(outline.language);
  const uses: Use[] = [];
  for (const { 0: name, index: at } of mentions) {
    const node = root.descendantForIndex(at, at + name.length);
    const use = node?.startIndex === at && node.text === name ? readUse(node, outline, read) : undefined;
    if (use && (use.isCall || "name" in use.expression)) uses.push(use);
  }
  return uses;
}

function readUse(word: Node, outline: Outline, read: ReadExpression): Use | undefined {
  const { syntax } = outline.language;
  const { type, text: name, startIndex: at } = word;
  const isKeyword = syntax.super?.includes(name) || syntax.self?.includes(name);
  if (!isKeyword && !syntax.names.includes(type) && !syntax.memberNames?.includes(type)) return undefined;

  let [node, parent] = climb(word, outline);
  let expression = read(word);
  if (parent && partOf(parent, syntax.members[parent.type]?.[1])?.id === node.id) {
    const whole = read(parent);
    expression = whole.kind === "call" ? whole.callee : whole;
    if (!(parent.type in syntax.calls)) [node, parent] = climb(parent, outline);
  }
  if (expression.kind === "unknown") return undefined;
  return { name, expression, at, line: word.startPosition.row + 1, ...readCall(node, parent, outline) };
}

/** From `f` to `f<T>`, with its parent. */
function climb(node: Node, outline: Outline): [Node, Node | null] {
  const { parent } = node;
  return parent && outline.language.syntax.aroundNames?.includes(parent.type) ? climb(parent, outline) : [node, parent];
}

function readCall(callee: Node, parent: Node | null, { language }: Outline): Pick<Use, "isCall" | "arguments"> {
  const parts = parent && language.syntax.calls[parent.type];
  const isCall =
    !!parent && (partOf(parent, parts?.[0])?.id === callee.id || !!language.syntax.isCall?.(callee, parent));
  const list = isCall ? partOf(parent, parts?.[1]) : undefined;
  return { isCall, arguments: list && readArguments(list, language) };
}

function readArguments(list: Node, { syntax }: Language): Arguments | undefined {
  // A tagged template, or a generator as the only argument.
  if (!/argument/.test(list.type) || list.hasError) return undefined;
  const all = withoutComments(list.namedChildren);
  if (syntax.readArguments) return syntax.readArguments(all);
  const keywords = all.flatMap((node) => (node.type === "keyword_argument" ? (node.firstNamedChild?.text ?? []) : []));
  return {
    count: all.length - keywords.length,
    keywords,
    hasSpread: all.some(({ type }) => /spread|splat/.test(type)),
  };
}
