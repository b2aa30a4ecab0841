import { isWholeComponent } from "../components/declare-component.ts";
import { kebabCase, pascalCase } from "../components/names.ts";
import { folderOf, stemOf } from "../languages/paths.ts";
import { type Binding, containerName, lastName, type Outline } from "../outline/outline.ts";
import type { Term } from "./search.ts";

/** What to look for: `names` inside the files that `terms` find, and imports of modules called like the `stems`. */
export type SearchPlan = Readonly<{ terms: readonly Term[]; names: readonly string[]; stems: readonly string[] }>;

export const joinSearches = (plans: readonly SearchPlan[]): SearchPlan => ({
  terms: plans.flatMap(({ terms }) => terms),
  names: plans.flatMap(({ names }) => names),
  stems: plans.flatMap(({ stems }) => stems),
});

/** Whoever imports a module as a whole, or its default export, mentions the module's name. */
export function searchForModule({ path, language }: Outline): SearchPlan {
  const stem = /^(index|__init__|mod)$/.test(stemOf(path)) ? stemOf(folderOf(path)) || stemOf(path) : stemOf(path);
  return {
    terms: [{ word: stem, file: path, language }],
    names: language.sharing === "modules" ? [stem] : [],
    stems: [stem],
  };
}

export function searchForExport(outline: Outline, name: string): SearchPlan {
  if (name === "default" || name === "=") return searchForModule(outline);
  return { terms: [{ word: name, file: outline.path, language: outline.language }], names: [name], stems: [] };
}

/** An index file passes a component on under its file's name. In Vue, a tag in either spelling may need no import. */
function searchForComponent(outline: Outline): SearchPlan {
  const { path: file, language } = outline;
  const name = pascalCase(stemOf(file));
  if (name === "Index") return searchForModule(outline);
  const terms = (file.endsWith(".vue") ? [name, `<${kebabCase(name)}`] : [name]).map((word) => ({
    word,
    file,
    language,
  }));
  return joinSearches([searchForModule(outline), { terms, names: [name], stems: [] }]);
}

export function searchForDefinition(binding: Binding): SearchPlan {
  if (isWholeComponent(binding)) return searchForComponent(binding.outline);
  const { name, kind, outline, scope } = binding;
  const local: SearchPlan = { terms: [], names: name === "default" ? [] : [name], stems: [] };
  if (kind === "constructor" && scope.owner) return joinSearches([local, searchForDefinition(scope.owner)]);
  const container = containerName(binding);
  if (container) {
    const term = { word: name, file: outline.path, language: outline.language, container };
    return name.startsWith("#") || (outline.component && scope.owner?.kind === "namespace")
      ? local
      : { ...local, terms: [term] };
  }
  if (outline.language.sharing !== "exports") return searchForExport(outline, name);
  const exportedAs = [...outline.exports]
    .filter(([, { value }]) => (value.kind === "declared" ? value.binding.name : lastName(value)) === name)
    .map(([exported]) => exported);
  // A default export is mostly imported under the name that it has at home, also through an alias for its path.
  const names = exportedAs.length > 0 ? new Set([...exportedAs, name]) : [];
  return joinSearches([local, ...[...names].map((exported) => searchForExport(outline, exported))]);
}
