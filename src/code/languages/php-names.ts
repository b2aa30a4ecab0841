import type { Node, Tree } from "web-tree-sitter";
import { remember } from "../../base/collections.ts";
import type { Expression } from "../outline/outline.ts";

type Context = Readonly<{ namespace: string; aliases: ReadonlyMap<string, string> }>;

const contexts = new WeakMap<Tree, Context>();

/** The full name that a clause of a `use` statement imports, with the prefix of its group. */
export function importedName(clause: Node): string {
  const prefix = clause.parent?.type === "namespace_use_group" ? clause.parent.parent?.firstNamedChild?.text : "";
  return `${prefix}\\${clause.firstNamedChild?.text}`;
}

export function fullName(name: string): Expression {
  const parts = name.split("\\").filter(Boolean);
  return { kind: "member", of: { kind: "module", specifier: parts.slice(0, -1).join(".") }, name: parts.at(-1) ?? "" };
}

/** A name with a backslash. Its start is never a class, though a class often shares its name with a namespace. */
export function qualifiedName(name: string, tree: Tree): Expression {
  const [first = "", ...rest] = name.split("\\");
  if (first === "") return fullName(name);
  const { namespace, aliases } = remember(contexts, tree, () => contextOf(tree));
  const start = first === "namespace" ? namespace : (aliases.get(first) ?? `${namespace}\\${first}`);
  return fullName([start, ...rest].join("\\"));
}

function contextOf(tree: Tree): Context {
  const [definition] = tree.rootNode.descendantsOfType("namespace_definition");
  const imports = tree.rootNode.descendantsOfType("namespace_use_clause").map((clause) => {
    const name = importedName(clause);
    return [clause.childForFieldName("alias")?.text ?? name.slice(name.lastIndexOf("\\") + 1), name] as const;
  });
  return { namespace: definition?.childForFieldName("name")?.text ?? "", aliases: new Map(imports) };
}
