import { isWholeComponent } from "../components/declare-component.ts";
import { kebabCase, pascalCase } from "../components/names.ts";
import { folderOf, stemOf } from "../languages/paths.ts";
import { type Binding, containerName, lastName, type Outline } from "../outline/outline.ts";
import type { Term } from "./search.ts";

/** What to look for: `names` inside the files that `terms` find, and imports of modules called like the `stems`. */
export type Quest = Readonly<{ terms: readonly Term[]; names: readonly string[]; stems: readonly string[] }>;

export const joinQuests = (quests: readonly Quest[]): Quest => ({
  terms: quests.flatMap(({ terms }) => terms),
  names: quests.flatMap(({ names }) => names),
  stems: quests.flatMap(({ stems }) => stems),
});

/** Whoever imports a module as a whole, or its default export, mentions the module's name. */
export function questForModule({ path, language }: Outline): Quest {
  const stem = /^(index|__init__|mod)$/.test(stemOf(path)) ? stemOf(folderOf(path)) || stemOf(path) : stemOf(path);
  return {
    terms: [{ word: stem, file: path, language }],
    names: language.sharing === "modules" ? [stem] : [],
    stems: [stem],
  };
}

export function questForExport(outline: Outline, name: string): Quest {
  if (name === "default" || name === "=") return questForModule(outline);
  return { terms: [{ word: name, file: outline.path, language: outline.language }], names: [name], stems: [] };
}

/** An index file passes a component on under its file's name. In Vue, a tag in either spelling may need no import. */
function questForComponent(outline: Outline): Quest {
  const { path: file, language } = outline;
  const name = pascalCase(stemOf(file));
  if (name === "Index") return questForModule(outline);
  const terms = (file.endsWith(".vue") ? [name, `<${kebabCase(name)}`] : [name]).map((word) => ({
    word,
    file,
    language,
  }));
  return joinQuests([questForModule(outline), { terms, names: [name], stems: [] }]);
}

export function questForDefinition(binding: Binding): Quest {
  if (isWholeComponent(binding)) return questForComponent(binding.outline);
  const { name, kind, outline, scope } = binding;
  const local: Quest = { terms: [], names: name === "default" ? [] : [name], stems: [] };
  if (kind === "constructor" && scope.owner) return joinQuests([local, questForDefinition(scope.owner)]);
  const container = containerName(binding);
  if (container) {
    const term = { word: name, file: outline.path, language: outline.language, container };
    return name.startsWith("#") || (outline.component && scope.owner?.kind === "namespace")
      ? local
      : { ...local, terms: [term] };
  }
  if (outline.language.sharing !== "exports") return questForExport(outline, name);
  const exportedAs = [...outline.exports]
    .filter(([, { value }]) => (value.kind === "declared" ? value.binding.name : lastName(value)) === name)
    .map(([exported]) => exported);
  // A default export is mostly imported under the name that it has at home, also through an alias for its path.
  const names = exportedAs.length > 0 ? new Set([...exportedAs, name]) : [];
  return joinQuests([local, ...[...names].map((exported) => questForExport(outline, exported))]);
}
