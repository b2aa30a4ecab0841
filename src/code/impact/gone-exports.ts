import type { Expression, Outline } from "../outline/outline.ts";
import { Resolver } from "../resolve/resolver.ts";
import { joinSearches, type SearchPlan, searchForExport, searchForModule } from "../search/search-terms.ts";
import type { Snapshot } from "../snapshot.ts";
import type { FileOutlines } from "./changed-definitions.ts";

const namesOf = (outline: Outline): string[] =>
  outline.language.sharing === "exports" ? [...outline.exports.keys()] : [...outline.top.bindings.keys()];

const starsOf = (outline: Outline): Expression[] =>
  outline.language.sharing === "exports" ? outline.reexports.map(({ value }) => value) : outline.top.wildcards;

const specifiersOf = (outline: Outline | undefined): string[] =>
  (outline ? starsOf(outline) : []).flatMap((star) => (star.kind === "module" ? star.specifier : []));

/** The names that changed modules may have stopped exporting, and the modules that are gone altogether. */
export async function searchForGone(
  files: readonly FileOutlines[],
  openBefore: () => Promise<Snapshot>,
): Promise<SearchPlan> {
  const plans: SearchPlan[] = [];
  for (const { before, after } of files) {
    if (!before?.language.certainty || before.language.sharing === "packages") continue;
    const same = after?.path === before.path ? after : undefined;
    const kept = new Set(same && namesOf(same));
    const keptStars = specifiersOf(same);
    const lostStars = specifiersOf(before).filter((specifier) => !keptStars.includes(specifier));
    const passedOn = lostStars.length > 0 ? await namesPassedOn(await openBefore(), before, lostStars) : [];
    const gone = [...namesOf(before), ...passedOn].filter((name) => !kept.has(name));
    plans.push(...gone.map((name) => searchForExport(before, name)));
    if (!same) plans.push(searchForModule(before));
  }
  return joinSearches(plans);
}

async function namesPassedOn(snapshot: Snapshot, outline: Outline, specifiers: readonly string[]): Promise<string[]> {
  const { modules } = new Resolver(snapshot, { candidates: [], former: new Map(), mustBeCertain: false });
  const collect = (from: Outline, specifier: string, seen: Set<string>): string[] => {
    const module = modules.resolve(from, specifier);
    const source = module.kind === "module" && !seen.has(module.path) ? snapshot.outline(module.path) : undefined;
    if (!source) return [];
    seen.add(source.path);
    return [...namesOf(source), ...specifiersOf(source).flatMap((next) => collect(source, next, seen))];
  };
  const names = await snapshot.settle(specifiers, (specifier) => collect(outline, specifier, new Set()));
  return names.flat().filter((name) => name !== "default");
}
