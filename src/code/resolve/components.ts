import { kebabCase } from "../components/names.ts";
import { foldersAround, joinPath } from "../languages/paths.ts";
import { contains, type Outline, UNKNOWN } from "../outline/outline.ts";
import { declared, type Meaning, type Role } from "./meaning.ts";
import type { Resolver } from "./resolver.ts";

/** A member of `methods` or `computed`, which a Vue component reaches through `this`, and its template by name. */
export function findOption({ component, bindings }: Outline, name: string): Meaning | undefined {
  if (!component?.usesOptions) return undefined;
  return declared(bindings.filter((binding) => binding.name === name && binding.scope.owner?.kind === "namespace"));
}

/** What a name means in a template, where that is not what it means at the top of the script. */
export function findInTemplate(resolver: Resolver, outline: Outline, name: string, at: number): Meaning | undefined {
  const { component, text } = outline;
  if (!component || at >= text.length || component.scripts.some((script) => contains(script, at))) return undefined;
  if (component.locals.some((locals) => contains(locals, at) && locals.names.includes(name))) return UNKNOWN;
  // An import reaches such a template only if the options pass it on, which is likely and not certain.
  const isInDoubt = component.usesOptions && resolver.surroundings.mustBeCertain;
  return findOption(outline, name) ?? (isInDoubt ? UNKNOWN : undefined);
}

/** Vue components may be registered for the whole app, and Nuxt imports composables and utilities by itself. */
export function findUnimported(resolver: Resolver, outline: Outline, name: string, role: Role): Meaning | undefined {
  const { snapshot, surroundings, modules } = resolver;
  if (surroundings.mustBeCertain || outline.language.sharing !== "exports") return undefined;
  const known = [...surroundings.candidates, ...surroundings.former.values()];
  if (outline.path.endsWith(".vue") && /^[A-Z]/.test(name)) {
    const paths = [...snapshot.withStem(name), ...snapshot.withStem(kebabCase(name)), ...surroundings.former.keys()];
    const named = paths.filter((path) => [name, kebabCase(name)].some((stem) => `/${path}`.endsWith(`/${stem}.vue`)));
    const isTag = outline.text.includes(`<${name}`) || outline.text.includes(`<${kebabCase(name)}`);
    if (isTag && named[0] && new Set(named).size === 1) return modules.exportOf(named[0], "default", role);
  }
  const root = foldersAround(outline.path).find((folder) =>
    ["ts", "js"].some((extension) => snapshot.has(joinPath(folder, `nuxt.config.${extension}`))),
  );
  if (root === undefined) return undefined;
  const home = known.find(
    ({ path, exports }) =>
      exports.has(name) && path.startsWith(root) && /(^|\/)(composables|utils|stores)\//.test(path),
  );
  return home && modules.exportOf(home.path, name, role);
}
