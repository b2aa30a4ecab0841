import { countLeading } from "../../base/collections.ts";
import type { Component } from "../components/component.ts";
import type { Language } from "../languages/language.ts";

/** As much of an expression or a type as it takes to tell what it names. `at` is an offset in the file. */
export type Expression = Readonly<
  | { kind: "name"; name: string; at: number; isType: boolean }
  | { kind: "member"; of: Expression; name: string }
  | { kind: "call"; callee: Expression }
  | { kind: "module"; specifier: string }
  | { kind: "self" | "super"; at: number }
  | { kind: "declared"; binding: Binding }
  | { kind: "unknown" }
>;

export const UNKNOWN = { kind: "unknown" } as const;

/** Where two patterns of a query match one name, the kind that comes first here wins. */
export const BINDING_KINDS = [
  ...["import", "constructor", "method", "function", "class", "type", "namespace"],
  ...["constant", "field", "variable"],
] as const;
export type BindingKind = (typeof BINDING_KINDS)[number];

export type Span = Readonly<{ start: number; end: number }>;

export type Parameter = Readonly<{
  name: string;
  isOptional: boolean;
  /** It takes any number of arguments. */
  isRest: boolean;
  isKeywordOnly?: boolean;
  /** It is taken apart on entry, so that a call without it throws even where types are not checked. */
  isPattern?: boolean;
  typeText?: string | undefined;
  type?: Expression | undefined;
}>;

/** A declared name. An `import` stands for its value, as does a name taken out of an object by a pattern. */
export type Binding = Span &
  Readonly<{
    name: string;
    kind: BindingKind;
    outline: Outline;
    line: number;
    endLine: number;
    nameLine: number;
    /** What its declaration puts before the name, as in `class Shop::Cart`. */
    qualifier: string | undefined;
    /** The scope that holds the name. */
    scope: Scope;
    /** The scope of its members, or of its parameters. */
    inner: Scope | undefined;
    /** Its declared type, or the type that it returns. */
    annotation: Expression | undefined;
    value: Expression | undefined;
    bases: readonly Expression[];
    /** The type that a method belongs to, where it is declared outside that type. */
    owner: Expression | undefined;
    parameters: readonly Parameter[] | undefined;
    /** What comes before this offset is the signature. */
    bodyStart: number;
    /** A decorator or a declared type may give it other parameters than those written. */
    isWrapped: boolean;
    /** Brought in by an import statement, which fails by itself when the name is gone. */
    isStatement: boolean;
  }>;

export type Scope = Span & {
  parent: Scope | undefined;
  owner: Binding | undefined;
  /** `function` takes hoisted variables; `method` does too, and has a `this` of its own. */
  kind: "block" | "function" | "method";
  readonly bindings: Map<string, Binding[]>;
  /** Modules, packages and types whose members are all visible here. */
  readonly wildcards: Expression[];
};

export type Arguments = Readonly<{ count: number; keywords: readonly string[]; hasSpread: boolean }>;

/** One mention of a name that was searched for. */
export type Use = Readonly<{
  name: string;
  expression: Expression;
  at: number;
  line: number;
  isCall: boolean;
  arguments: Arguments | undefined;
}>;

export type Export = Readonly<{ value: Expression; line: number; isStatement: boolean }>;

/** What a file declares and mentions, as plain data that outlives its syntax tree. */
export type Outline = {
  readonly path: string;
  readonly text: string;
  /** What was parsed: the text, or for a component its code. */
  readonly code: string;
  readonly component: Component | undefined;
  /** A component's signature: where it declares its props and events. */
  readonly contract: Span[];
  readonly language: Language;
  readonly top: Scope;
  /** In the order of their starts. */
  readonly scopes: Scope[];
  readonly bindings: Binding[];
  /** Only for languages that list their exports. `=` is the module's own value. */
  readonly exports: Map<string, Export>;
  /** Modules whose exports are all passed on. */
  readonly reexports: Export[];
  /** Code that may expect a failure, such as a `try` block. */
  readonly guards: Span[];
  readonly errors: (Span & { line: number })[];
  /** Offsets of words that declare or label something, and so use nothing. */
  readonly labels: Set<number>;
  /** Import statements and the like, whose words are no uses either. */
  readonly skipped: Span[];
  packageName: string;
  isCommonJs: boolean;
  uses: readonly Use[];
};

export const contains = (span: Span, at: number): boolean => span.start <= at && at < span.end;

export const isCallable = ({ kind }: Binding): boolean =>
  kind === "function" || kind === "method" || kind === "constructor";

/** Whether it can have members. A constant can: it may be an object with methods. */
export const isContainer = ({ kind }: Binding): boolean =>
  kind === "class" || kind === "type" || kind === "namespace" || kind === "constant";

export const lastName = (expression: Expression | undefined): string | undefined =>
  expression && "name" in expression ? expression.name : undefined;

/** The leftmost part of `a.b.c`. */
export const rootOf = (expression: Expression): Expression =>
  expression.kind === "member" ? rootOf(expression.of) : expression;

/** The type, object or namespace that a definition belongs to. */
export const containerName = (binding: Binding): string | undefined =>
  lastName(binding.owner) ?? binding.scope.owner?.name;

export function scopeAt(outline: Outline, at: number): Scope {
  let scope = outline.scopes[countLeading(outline.scopes, ({ start }) => start <= at) - 1];
  while (scope && !contains(scope, at)) scope = scope.parent;
  return scope ?? outline.top;
}

export function* scopesFrom(innermost: Scope): Generator<Scope> {
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) yield scope;
}

/** Declared inside a function. */
export const isLocal = ({ scope }: Binding): boolean =>
  [...scopesFrom(scope)].some(({ kind, parent }) => parent && kind !== "block");

/** The name may be written as `Class.method`. */
export const isNamed = (binding: Binding, name: string): boolean =>
  name === binding.name || name === `${containerName(binding)}.${binding.name}`;

/** The package and the containers around a scope, joined by dots. */
export function qualifierOf(outline: Outline, scope: Scope): string {
  const containers = [...scopesFrom(scope)]
    .flatMap(({ owner }) => (owner ? [owner.name, owner.qualifier] : []))
    .reverse();
  return [outline.packageName, ...containers].filter(Boolean).join(".");
}

/** The package or the type that a definition is a member of. */
export const homeOf = ({ outline, scope, qualifier }: Binding): string =>
  [qualifierOf(outline, scope), qualifier].filter(Boolean).join(".");
