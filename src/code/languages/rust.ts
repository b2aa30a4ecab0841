import type { Node } from "web-tree-sitter";
import { type Expression, UNKNOWN } from "../outline/outline.ts";
import { ancestorsOf } from "../outline/read-expression.ts";
import type { Language, ModuleRequest, ReadExpression } from "./language.ts";
import { byNearness, folderOf, foldersAround, joinPath, stemOf } from "./paths.ts";
import query from "./rust.scm";

export const rust: Language = {
  grammars: { rs: "rust" },
  query,
  syntax: {
    names: ["identifier", "type_identifier"],
    memberNames: ["field_identifier"],
    members: {
      field_expression: ["value", "field"],
      scoped_identifier: ["path", "name"],
      scoped_type_identifier: ["path", "name"],
    },
    calls: { call_expression: ["function", "arguments"], struct_expression: ["name"] },
    wrappers: {
      ...{ parenthesized_expression: 0, try_expression: 0, await_expression: 0, reference_expression: "value" },
      ...{ reference_type: "type", dynamic_type: "trait", abstract_type: "trait" },
      ...{ generic_type: "type", generic_function: "function" },
    },
    aroundNames: ["generic_function"],
    boxes: ["Box", "Rc", "Arc", "Option", "Result"],
    self: ["self", "Self"],
    // The arguments of a macro are loose tokens.
    isCall: (callee, parent) => parent.type === "token_tree" && callee.nextSibling?.firstChild?.type === "(",
    read,
  },
  sharing: "modules",
  resolveModule,
  submodule: (_path, name) => (name === "super" ? name : undefined),
  forwarding: /\buse\b[^;]*\*/,
  skimming: { opensBody: /^\s*((pub\S*|const|async|unsafe) )*fn |^\s*\) -> /, reachesOut: /^\s*impl\b/m },
  hasGlobalModules: true,
  hasOrderedLocals: true,
};

const UNWRAPS = /^(unwrap|expect|clone|as_ref|as_mut)$/;

function read(node: Node, readPart: ReadExpression): Expression | undefined {
  const { type } = node;
  if (type === "call_expression") {
    const callee = node.firstNamedChild;
    const isUnwrap = callee?.type === "field_expression" && UNWRAPS.test(callee.lastNamedChild?.text ?? "");
    return isUnwrap ? readPart(callee.firstNamedChild) : undefined;
  }
  if (!/^(identifier|crate|super|self)$/.test(type)) return undefined;
  const before = prefixOf(node, readPart);
  if (before) return type === "self" ? before : { kind: "member", of: before, name: node.text };
  if (type === "identifier" || (type === "self" && node.nextSibling?.type !== "::")) return undefined;
  // In an inline module, such as a file's tests, `super` is the file.
  const isInline = type === "super" && [...ancestorsOf(node)].some((around) => around.type === "mod_item");
  return { kind: "module", specifier: isInline ? "self" : type };
}

/** What a word continues: the path before the braces of a `use`, or the tokens before it in a macro's arguments. */
function prefixOf(word: Node, readPart: ReadExpression): Expression | undefined {
  for (const around of ancestorsOf(word)) {
    if (around.type === "token_tree") {
      const link = word.previousSibling;
      return link?.type === "." || link?.type === "::" ? readPart(link.previousSibling) : undefined;
    }
    if (around.type === "use_list") return around.parent ? readPart(around.parent.childForFieldName("path")) : UNKNOWN;
    if (around.startIndex !== word.startIndex) break;
  }
  return undefined;
}

function resolveModule({ specifier, from, files }: ModuleRequest): string | undefined {
  const inFolder = (folder: string, names: readonly string[]): string[] => names.map((name) => joinPath(folder, name));
  const roots = ["lib.rs", "main.rs"];
  if (specifier === "self") return from;
  if (specifier === "crate")
    return (
      foldersAround(from)
        .flatMap((folder) => inFolder(folder, roots))
        .find(files.has) ?? from
    );
  if (specifier === "super") {
    const folder = stemOf(from) === "mod" ? folderOf(folderOf(from)) : folderOf(from);
    return [`${folder}.rs`, ...inFolder(folder, ["mod.rs", ...roots])].find(files.has);
  }
  const child = [from.replace(/\.rs$/, ""), folderOf(from)]
    .flatMap((folder) => inFolder(folder, [`${specifier}.rs`, `${specifier}/mod.rs`]))
    .find((path) => path !== from && files.has(path));
  if (child || !/^[a-z]/.test(specifier)) return child;
  const crateName = (path: string): string | undefined =>
    /^\[package\].*?^name\s*=\s*"([^"]+)"/ms.exec(files.text(path) ?? "")?.[1]?.replaceAll("-", "_");
  return files
    .withStem("Cargo")
    .filter((path) => path.endsWith(".toml") && crateName(path) === specifier)
    .sort(byNearness(from))
    .map((path) => joinPath(folderOf(path), "src/lib.rs"))
    .find(files.has);
}
