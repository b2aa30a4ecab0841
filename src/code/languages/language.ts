import type { Node } from "web-tree-sitter";
import type { Arguments, Binding, Expression, Outline, Parameter } from "../outline/outline.ts";

/** The files of one tree. What is not loaded yet reads as undefined, and the question is asked again once it is. */
export type Files = Readonly<{
  has(path: string): boolean;
  text(path: string): string | undefined;
  /** Paths by their file name up to its first dot, in any letter case and with or without underscores. */
  withStem(stem: string): readonly string[];
  inFolder(folder: string): readonly string[];
  /** Names a file that could not be understood. */
  complain(path: string, reason: string): void;
}>;

export type ModuleRequest = Readonly<{
  specifier: string;
  from: string;
  files: Files;
  /** No guess will do: the answer may raise an alarm. */
  mustBeCertain: boolean;
}>;

/** A field's name, the index of a named child (negative from the end), or a way to find the child. */
export type Part = string | number | ((node: Node) => Node | null);

export type ReadExpression = (node: Node | null | undefined) => Expression;

/** How the grammar spells expressions, by node type. */
type Syntax = Readonly<{
  names: readonly string[];
  /** Names that mean something only after a dot. */
  memberNames?: readonly string[];
  members: Readonly<Record<string, readonly [object: Part, name: Part]>>;
  calls: Readonly<Record<string, readonly [callee: Part, argumentList?: Part]>>;
  /** Nodes that stand for one of their parts, such as parentheses or a pointer type. */
  wrappers: Readonly<Record<string, Part>>;
  /** Nodes between a name and the call or the member that it belongs to, such as its type arguments. */
  aroundNames?: readonly string[];
  /** Generic types that stand for their first argument, such as a promise. */
  boxes?: readonly string[];
  /** The words for the current object and for its base. */
  self?: readonly string[];
  super?: readonly string[];
  /** Calls that the tables cannot describe. */
  isCall?(callee: Node, parent: Node): boolean;
  /** Forms that the tables cannot describe. */
  read?(node: Node, read: ReadExpression): Expression | undefined;
  readParameters?(list: Node, read: ReadExpression): Parameter[];
  readArguments?(all: readonly Node[]): Arguments;
  /** The name that a node declares, where that is not its text. */
  declaredName?(node: Node): string;
}>;

/** What an alarm needs to know. A language without it raises none. */
type Certainty = Readonly<{
  /** The module may export this name, though its outline does not show it. */
  isOpen(outline: Outline, name: string): boolean;
  /** When a missing argument in this file becomes an error, if ever. */
  checkedAt(outline: Outline): "compile" | "run" | undefined;
  /** A comment that tells the checker to look away from the line below. */
  suppression?: RegExp;
}>;

export type Language = Readonly<{
  /** Each file extension, with the name of its grammar. */
  grammars: Readonly<Record<string, string>>;
  /** The extensions of another language that shares its packages. */
  alsoCalledFrom?: readonly string[];
  /** The query, or one for each grammar. */
  query: string | ((grammar: string) => string);
  syntax: Syntax;
  /**
   * How names cross files. `exports`: a file lists them. `modules`: all top-level names of a file can be imported.
   * `packages`: files share a package or a namespace.
   */
  sharing: "exports" | "modules" | "packages";
  /** The file that an import names; with `packages`, the package. */
  resolveModule?(request: ModuleRequest): string | undefined;
  /** The name that an import gives to what it imports, where it states none. */
  importName?(specifier: string): string;
  /** Packages that the project imports into every file. */
  ambientImports?(from: string, files: Files): string[];
  /** The package, where the file's path decides it. */
  packageOf?(path: string): string;
  /** The specifier under which a module finds another that counts as its member. */
  submodule?(path: string, name: string): string | undefined;
  /** Matches a file that may declare this name. It spares the parsing of those that only mention it. */
  declares?(name: string): RegExp;
  /** Matches a file that may pass on names which it does not mention. */
  forwarding?: RegExp;
  /** Other modules may use it. Without this, every definition counts as public. */
  isPublic?(binding: Binding): boolean;
  /** Members are visible in their type without `this`. */
  hasImplicitSelf?: boolean;
  /** A module can be named without an import. */
  hasGlobalModules?: boolean;
  /** A file's name says nothing of what it declares, so the whole folder is looked through. */
  hasFreeFileNames?: boolean;
  /** A type implements each interface whose methods it has. */
  hasImplicitInterfaces?: boolean;
  /** Enclosing packages are visible too, and a type may be spread over files. */
  hasNestedPackages?: boolean;
  /** Functions of one name are different functions, told apart by their parameters. */
  hasOverloads?: boolean;
  /** A local variable is visible only after its declaration. */
  hasOrderedLocals?: boolean;
  /** A call never means a variable or a field. */
  hasSeparateMethods?: boolean;
  /** Lets the parser leave out function bodies. */
  skimming?: Readonly<{
    /** A line whose last brace opens a body. */
    opensBody: RegExp;
    /** A body that declares something for the code around it. */
    reachesOut?: RegExp;
    /** A statement that declares something. With this, single statements are left out too. */
    declaration?: RegExp;
  }>;
  certainty?: Certainty;
}>;
