import query from "./java.scm";
import type { Language } from "./language.ts";

export const java: Language = {
  grammars: { java: "java" },
  alsoCalledFrom: ["kt"],
  query,
  syntax: {
    names: ["identifier", "type_identifier"],
    members: {
      method_invocation: ["object", "name"],
      field_access: ["object", "field"],
      scoped_type_identifier: [0, -1],
      scoped_identifier: ["scope", "name"],
      method_reference: [0, 1],
    },
    calls: {
      method_invocation: ["name", "arguments"],
      object_creation_expression: ["type", "arguments"],
      explicit_constructor_invocation: ["constructor", "arguments"],
    },
    wrappers: { parenthesized_expression: 0, cast_expression: "type", generic_type: 0, annotated_type: -1 },
    aroundNames: ["generic_type"],
    self: ["this"],
    super: ["super"],
  },
  sharing: "packages",
  skimming: { opensBody: /^(?!.*\b(class|record|interface|enum)\b)\s*\w.*\(.*\)( throws .*)?\s*\{\s*$/ },
  hasImplicitSelf: true,
  hasOverloads: true,
  hasOrderedLocals: true,
  hasSeparateMethods: true,
};
