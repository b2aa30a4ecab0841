import query from "./go.scm";
import type { Language, ModuleRequest } from "./language.ts";
import { byNearness, folderOf, joinPath } from "./paths.ts";

export const go: Language = {
  grammars: { go: "go" },
  query,
  syntax: {
    names: ["identifier", "type_identifier", "package_identifier"],
    memberNames: ["field_identifier"],
    members: { selector_expression: ["operand", "field"], qualified_type: ["package", "name"] },
    calls: { call_expression: ["function", "arguments"], composite_literal: ["type"] },
    wrappers: {
      ...{ parenthesized_expression: 0, unary_expression: "operand", type_assertion_expression: "type" },
      ...{ pointer_type: 0, generic_type: "type", function_type: "result" },
      // Of several results, the first is the one that has methods worth following.
      ...{ parameter_list: 0, parameter_declaration: "type" },
    },
    aroundNames: ["generic_type"],
  },
  sharing: "packages",
  // A package is a folder. The slash keeps it apart from the standard library's.
  packageOf: (path) => `/${folderOf(path)}`,
  resolveModule,
  importName: (specifier) => specifier.replace(/[/.]v\d+$/, "").replace(/.*\/(go-)?/, ""),
  declares: (name) => new RegExp(`^(func |type |var |const )${name}\\b|^(type|var|const) \\([^]*^\\t${name}\\b`, "m"),
  skimming: { opensBody: /^func |\bfunc\(.*\) \{\s*$/ },
  hasFreeFileNames: true,
  hasImplicitInterfaces: true,
  hasOrderedLocals: true,
};

function resolveModule({ specifier, from, files }: ModuleRequest): string | undefined {
  const [found] = files
    .withStem("go")
    .filter((path) => path.endsWith("go.mod"))
    .sort(byNearness(from))
    .map((path) => ({ folder: folderOf(path), name: /^module\s+"?([^\s"]+)/m.exec(files.text(path) ?? "")?.[1] ?? "" }))
    .filter(({ name }) => name !== "" && `${specifier}/`.startsWith(`${name}/`))
    .sort((a, b) => b.name.length - a.name.length);
  return found && `/${joinPath(found.folder, specifier.slice(found.name.length))}`;
}
