import type { Node } from "web-tree-sitter";
import query from "./csharp.scm";
import type { Files, Language } from "./language.ts";
import { foldersAround } from "./paths.ts";

const GLOBAL_USING = /\bglobal\s+using\s+(?:static\s+)?(?:global::)?([\w.]+)\s*;|<Using\s+Include="([\w.]+)"/g;

export const csharp: Language = {
  grammars: { cs: "csharp" },
  query,
  syntax: {
    names: ["identifier"],
    members: {
      member_access_expression: [(node: Node) => node.firstChild, "name"],
      conditional_access_expression: ["condition", -1],
      qualified_name: ["qualifier", "name"],
    },
    calls: {
      invocation_expression: ["function", "arguments"],
      object_creation_expression: ["type", "arguments"],
      constructor_initializer: [(node: Node) => node.child(1), -1],
    },
    wrappers: {
      ...{ parenthesized_expression: 0, await_expression: 0, postfix_unary_expression: 0, cast_expression: "type" },
      ...{ as_expression: "right", nullable_type: "type", generic_name: 0, primary_constructor_base_type: 0 },
    },
    aroundNames: ["generic_name", "member_binding_expression"],
    boxes: ["Task", "ValueTask", "Nullable"],
    self: ["this"],
    super: ["base"],
  },
  sharing: "packages",
  ambientImports,
  skimming: { opensBody: /^(?!.*\b(class|record|interface|struct)\b)\s*\w.*\(.*\)\s*\{\s*$/ },
  hasImplicitSelf: true,
  hasNestedPackages: true,
  hasOverloads: true,
  hasOrderedLocals: true,
  hasSeparateMethods: true,
};

/** A project's global usings, from the files that hold them by convention. */
function ambientImports(from: string, files: Files): string[] {
  return foldersAround(from)
    .flatMap((folder) => [...files.inFolder(folder), ...files.inFolder(`${folder}/Properties`)])
    .filter((path) => /(usings?|imports)\.cs$|\.csproj$|Directory\.Build\.props$/i.test(path))
    .flatMap((path) => [...(files.text(path) ?? "").matchAll(GLOBAL_USING)])
    .map(([, inCode, inProject]) => inCode ?? inProject ?? "");
}
