import type { IndexState } from "../code-index.ts";
import { type Binding, lastName, type Outline } from "../outline/outline.ts";
import { mayBeWanted, type Wanted, wantedBy } from "../outline/read-uses.ts";
import { bindingsOf } from "../resolve/meaning.ts";
import { Resolver } from "../resolve/resolver.ts";
import { searchFiles, type Term } from "./search.ts";
import { joinSearches, type SearchPlan, searchForDefinition, searchForExport } from "./search-terms.ts";

/** How many renamings in a row are followed. Each costs one more search. */
const MAX_SEARCHES = 4;

type SearchContext = IndexState &
  Readonly<{
    /** The texts of the files that hold the plan's terms. */
    found: ReadonlyMap<string, string>;
    plan: SearchPlan;
    /** The plan's names, if files were already searched for this very set. */
    wanted?: Wanted;
    /** The definitions whose callers are sought. */
    targets: ReadonlySet<Binding>;
    /** The files that hold them, which no search needs to find. */
    homes: readonly Outline[];
    former: ReadonlyMap<string, Outline>;
  }>;

export type Candidates = Readonly<{ resolver: Resolver; outlines: readonly Outline[]; wanted: Wanted }>;

/** Searches for the names, parses the files that hold them, and goes on with the new names that those give them. */
export async function findCandidates(context: SearchContext): Promise<Candidates> {
  const snapshot = await context.openSnapshot();
  const outlines = new Map<string, Outline>();
  const searched = new Set<string>();
  const isNew = ({ word }: Term): boolean => !searched.has(word);
  let [whole, latest] = [context.plan, context.plan];
  for (let round = 1; ; round++) {
    const terms = latest.terms.filter(isNew);
    for (const { word } of terms) searched.add(word);
    const wanted = round === 1 ? (context.wanted ?? wantedBy(whole)) : wantedBy(whole);
    const texts = round === 1 ? context.found : await searchFiles(context.change, terms, context.outliner);
    for (const outline of await outlineAll(texts, wanted, context, round > 1)) {
      outlines.set(outline.path, outline);
      snapshot.add(outline);
    }
    const all = [...outlines.values()];
    const resolver = new Resolver(snapshot, { candidates: all, former: context.former, mustBeCertain: false });
    latest = joinSearches(
      (await snapshot.settle(all, (outline) => newNames(outline, wanted, resolver, context))).flat(),
    );
    if (round === MAX_SEARCHES || !latest.terms.some(isNew)) return { resolver, outlines: all, wanted };
    whole = joinSearches([whole, latest]);
  }
}

async function outlineAll(
  found: ReadonlyMap<string, string>,
  wanted: Wanted,
  { homes, outliner }: SearchContext,
  isLater: boolean,
): Promise<Outline[]> {
  // Changed files keep the text that they were compared in, so that their definitions stay the same objects.
  const texts = new Map([
    ...found,
    ...homes.filter(({ path }) => !isLater || found.has(path)).map(({ path, text }) => [path, text] as const),
  ]);
  const outlines: Outline[] = [];
  for (const [path, text] of texts) {
    const outline = await outliner.outline(path, text, wanted);
    if (outline) outlines.push(outline);
  }
  return outlines;
}

/** Exports that pass a target on under another name, and classes that inherit a target as their constructor. */
function newNames(outline: Outline, wanted: Wanted, resolver: Resolver, { targets }: SearchContext): SearchPlan[] {
  const leadsToTarget = (bindings: readonly Binding[]): boolean =>
    [...bindings, ...resolver.members.constructorsOf(bindings)].some((binding) => targets.has(binding));
  const imports = outline.bindings.filter(
    ({ kind, scope, value }) => kind === "import" && !scope.parent && mayBeWanted(value, wanted),
  );
  const isLocalName = (name = ""): boolean =>
    wanted.names.has(name) || imports.some((binding) => binding.name === name);

  const exports =
    outline.language.sharing === "modules"
      ? imports.map(({ name, value }) => ({ name, value }))
      : [...outline.exports].map(([name, { value }]) => ({ name, value }));
  const renamed = exports.filter(
    ({ name, value }) =>
      value &&
      !wanted.names.has(name) &&
      (mayBeWanted(value, wanted) || isLocalName(lastName(value))) &&
      leadsToTarget(bindingsOf(resolver.modules.valueOf(resolver.resolve(outline, value)))),
  );
  const heirs = outline.language.hasOverloads
    ? []
    : outline.bindings.filter(
        (type) =>
          !wanted.names.has(type.name) &&
          type.bases.some((base) => isLocalName(lastName(base))) &&
          leadsToTarget([type]),
      );
  return [...renamed.map(({ name }) => searchForExport(outline, name)), ...heirs.map(searchForDefinition)];
}
