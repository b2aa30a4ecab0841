import type { Node } from "web-tree-sitter";
import { type Expression, type Parameter, UNKNOWN } from "../outline/outline.ts";
import { ancestorsOf, withoutComments } from "../outline/read-expression.ts";
import type { Language, ModuleRequest, ReadExpression } from "./language.ts";
import { byNearness, folderOf, foldersAround, isFixture, joinPath } from "./paths.ts";
import query from "./python.scm";

/** Ways to add to a module's own names. Reading `**locals()`, or looking up another module, adds none. */
const MAKES_NAMES = [
  /^def __getattr__|\bglobals\(\)|\bexec\(|\b__path__\b/m,
  /(?<!(\*\*|%)\s*)\b(locals|vars)\(\)/,
  /\bsys\.modules(\[[^\]\n]*\]\s*=(?!=)|\.(update|setdefault)|\W*(get\()?(__name__|__spec__|["']))/,
];

const mayMakeName = (text: string, name: string): boolean =>
  MAKES_NAMES.some((pattern) => pattern.test(text)) ||
  [...text.matchAll(/\bglobal\s+((?:\w+[\s\\]*,[\s\\]*)*\w+)/g)].some(([, names]) =>
    names?.split(/\W+/).includes(name),
  );

export const python: Language = {
  grammars: { py: "python" },
  query,
  syntax: {
    names: ["identifier"],
    members: { attribute: ["object", "attribute"] },
    calls: { call: ["function", "arguments"] },
    wrappers: { parenthesized_expression: 0, await: 0, type: 0, generic_type: 0, union_type: 0, subscript: "value" },
    boxes: ["Optional", "Type", "type", "Final", "ClassVar", "Annotated"],
    self: ["self", "cls"],
    read,
    readParameters,
  },
  sharing: "modules",
  resolveModule,
  submodule: (path, name) => (path.endsWith("__init__.py") ? `.${name}` : undefined),
  forwarding: /\bimport\s+\*/,
  isPublic: ({ name }) => !name.startsWith("_"),
  certainty: {
    isOpen: ({ text }, name) => mayMakeName(text, name),
    checkedAt: () => "run",
    suppression: /#\s*(type|pyright):\s*ignore|#\s*pylint:\s*disable/,
  },
};

function read(node: Node, readPart: ReadExpression): Expression | undefined {
  const at = node.startIndex;
  switch (node.type) {
    case "call":
      return node.firstNamedChild?.text === "super" ? { kind: "super", at } : undefined;
    case "subscript":
      // `Box[int]` is a Box, but `boxes[0]` is not.
      return /^(\w+\.)*([A-Z][a-z]\w*|type)\[/.test(node.text) ? undefined : UNKNOWN;
    case "binary_operator":
      return /\|\s*None$/.test(node.text) ? readPart(node.firstNamedChild) : UNKNOWN;
    case "string": {
      const name = /^["']([A-Z]\w*)(\s*\|\s*None)?["']$/.exec(node.text)?.[1];
      return name && node.parent?.type === "type" ? { kind: "name", name, at, isType: false } : UNKNOWN;
    }
    default:
      return undefined;
  }
}

function readParameters(list: Node): Parameter[] {
  const nodes = withoutComments(list.namedChildren).filter(({ type }) => type !== "positional_separator");
  const star = nodes.findIndex(({ text }) => text.startsWith("*"));
  const parameters = nodes.map(({ text, type }, index) => ({
    name: /\w+/.exec(text)?.[0] ?? "*",
    isOptional: type.includes("default"),
    isRest: text.startsWith("*"),
    isKeywordOnly: star >= 0 && index > star,
  }));
  const around = [...ancestorsOf(list.parent ?? list)].find(({ type }) => /^(class|function)_definition$/.test(type));
  // A method gets its first argument from the object.
  return around?.type === "class_definition" ? parameters.slice(1) : parameters;
}

function resolveModule({ specifier, from, files, mustBeCertain }: ModuleRequest): string | undefined {
  const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(specifier) ?? [];
  const parts = dotted.split(".").filter(Boolean);
  const under = (root: string): string | undefined => {
    const path = joinPath(root, ...parts);
    const init = joinPath(path, "__init__.py");
    // A folder without `__init__.py` is a package too, with nothing in it but its modules.
    const isBare = (): boolean => files.inFolder(path).some((file) => file.endsWith(".py"));
    return [init, ...(parts.length > 0 ? [`${path}.py`] : [])].find(files.has) ?? (isBare() ? init : undefined);
  };
  if (dots) return under(foldersAround(from)[dots.length - 1] ?? "");

  const isPackage = (folder: string): boolean => folder !== "" && files.has(joinPath(folder, "__init__.py"));
  const around = foldersAround(from).flatMap((folder) => (isPackage(folder) ? [] : [folder, joinPath(folder, "src")]));
  const near = around.map(under).find(Boolean);
  if (near || mustBeCertain) return near;
  // Another project of the repository, which is installed beside this one.
  return files
    .withStem("__init__")
    .filter((path) => path.endsWith(`/${parts[0]}/__init__.py`) && !isFixture(path))
    .sort(byNearness(from))
    .map((path) => folderOf(folderOf(path)))
    .filter((root) => !isPackage(root))
    .map(under)
    .find(Boolean);
}
