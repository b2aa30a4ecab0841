import type { Break, DefinitionRange, Impact, ImpactSymbol } from "../../finding/impact.ts";
import type { Place } from "../../finding/report.ts";
import type { FileDiff } from "../../git/change/file-diff.ts";
import { findMissingArguments } from "../breaks/missing-arguments.ts";
import { findMissingImports, importsOf } from "../breaks/missing-imports.ts";
import type { IndexState } from "../code-index.ts";
import { type Binding, containerName, type Outline } from "../outline/outline.ts";
import type { Outliner } from "../outline/outliner.ts";
import { type Wanted, wantedBy } from "../outline/read-uses.ts";
import { bindingsOf } from "../resolve/meaning.ts";
import { Resolver } from "../resolve/resolver.ts";
import { type Candidates, findCandidates } from "../search/candidates.ts";
import { searchFiles } from "../search/search.ts";
import { joinSearches, searchForDefinition } from "../search/search-terms.ts";
import { Snapshot } from "../snapshot.ts";
import { findSites, type Site } from "./callers.ts";
import { type ChangedDefinition, findChangedDefinitions } from "./changed-definitions.ts";
import { searchForGone } from "./gone-exports.ts";
import { byPlace, distinctPlaces, placeOf } from "./places.ts";

const bindingsIn = ({ before, after }: ChangedDefinition): Binding[] => [...before, ...after];

export async function analyze(state: IndexState, diffs: readonly FileDiff[]): Promise<Impact> {
  const { change, outliner, openSnapshot } = state;
  const { definitions: compared, files } = await findChangedDefinitions(diffs, outliner);
  let before: Promise<Snapshot> | undefined;
  const openBefore = (): Promise<Snapshot> => (before ??= Snapshot.open(change.repo, change.before, outliner));
  const gone = await searchForGone(files, openBefore);
  const plan = joinSearches([...compared.flatMap(bindingsIn).map(searchForDefinition), gone]);
  const wanted = wantedBy(plan);
  const finish = (outlines: readonly Outline[], symbols: ImpactSymbol[], breaks: Break[]): Impact => {
    for (const { path, errors } of outlines) {
      if (errors[0])
        outliner.complain(path, `its syntax at line ${errors[0].line} was not understood, so it was read only in part`);
    }
    const unanalysed = [...outliner.unanalysed].map(([file, reason]) => ({ file, reason }));
    return { symbols: symbols.sort(byPlace), breaks: breaks.sort(byPlace), unanalysed };
  };
  const changed = files.flatMap(({ after }) => after ?? []);
  if (compared.length === 0 && gone.terms.length === 0) return finish(changed, [], []);

  const [snapshot, found, { homes, definitions }] = await Promise.all([
    openSnapshot(),
    searchFiles(change, plan.terms, outliner),
    addUsesAtHome(changed, compared, wanted, outliner),
  ]);
  const targets = new Set(definitions.flatMap(bindingsIn));
  const former = new Map(files.flatMap(({ before }) => (before ? [[before.path, before] as const] : [])));
  const candidates = await findCandidates({ ...state, found, plan, wanted, targets, homes, former });
  const sites = await findSites(candidates, targets);
  const sitesOf = (definition: ChangedDefinition): Site[] =>
    bindingsIn(definition).flatMap((binding) => sites.get(binding) ?? []);
  const importers = await findImporters(candidates, definitions);
  const isTouched = touchedLines(diffs);
  const symbols = definitions.flatMap((definition) => {
    const places = [...sitesOf(definition).map(placeOf), ...(importers.get(definition) ?? [])];
    const callers = distinctPlaces(places.filter((place) => !isTouched(place)));
    return definition.hasMoved && callers.length === 0 ? [] : symbolOf(definition, callers);
  });

  const certain = new Resolver(snapshot, {
    candidates: candidates.outlines,
    former: new Map(),
    mustBeCertain: true,
  });
  const calls = definitions
    .filter(({ change }) => change === "signature")
    .flatMap((definition) =>
      sitesOf(definition).map((site) => ({ site, definition, isTouched: isTouched(placeOf(site)) })),
    );
  const breaks = [
    ...(gone.terms.length > 0 ? await findMissingImports(change, candidates, certain, openBefore) : []),
    ...(await findMissingArguments(calls, certain)),
  ];
  // A file that the tree does not show as it stands may have been mended already.
  const isCurrent = ({ file }: Break): boolean =>
    !change.outdated.some((path) => `${file}/`.startsWith(path.replace(/\/?$/, "/")));
  return finish(candidates.outlines, symbols, breaks.filter(isCurrent));
}

/** Reading the uses in a changed file may take a fuller outline, whose definitions replace those that were compared. */
async function addUsesAtHome(
  changed: readonly Outline[],
  compared: readonly ChangedDefinition[],
  wanted: Wanted,
  outliner: Outliner,
): Promise<{ homes: Outline[]; definitions: ChangedDefinition[] }> {
  const homes = new Map<string, Outline>();
  for (const after of changed) {
    const home = (await outliner.outline(after.path, after.text, wanted)) ?? after;
    outliner.pin(home);
    homes.set(home.path, home);
  }
  const current = (old: Binding): Binding =>
    homes.get(old.outline.path)?.bindings.find(({ start, name }) => start === old.start && name === old.name) ?? old;
  return {
    homes: [...homes.values()],
    definitions: compared.map((definition) => ({ ...definition, after: definition.after.map(current) })),
  };
}

function touchedLines(diffs: readonly FileDiff[]): (place: Place) => boolean {
  const edits = new Map(diffs.map((diff) => [diff.path, diff.edits]));
  return ({ file, line }) =>
    edits.get(file)?.some(({ newStart, newCount }) => line >= newStart && line < newStart + newCount) ?? false;
}

/** An import is no caller, unless what it imports is gone. */
async function findImporters(
  { resolver, outlines, wanted }: Candidates,
  definitions: readonly ChangedDefinition[],
): Promise<Map<ChangedDefinition, Place[]>> {
  const removed = definitions.filter(({ change }) => change === "removed");
  const imports = removed.length > 0 ? outlines.flatMap((outline) => importsOf(outline, wanted)) : [];
  const imported = await resolver.snapshot.settle(imports, ({ outline, expression }) =>
    bindingsOf(resolver.resolve(outline, expression)),
  );
  const placesOf = ({ before }: ChangedDefinition): Place[] =>
    imports
      .filter((_, index) => imported[index]?.some((binding) => before.includes(binding)))
      .map(({ outline, line }) => ({ file: outline.path, line }));
  return new Map(removed.map((definition) => [definition, placesOf(definition)]));
}

function rangeOf(bindings: readonly Binding[]): DefinitionRange | undefined {
  const [first] = bindings;
  return (
    first && {
      file: first.outline.path,
      line: first.line,
      endLine: Math.max(...bindings.map(({ endLine }) => endLine)),
    }
  );
}

function symbolOf({ change, before, after }: ChangedDefinition, callers: Place[]): ImpactSymbol[] {
  const binding = after[0] ?? before[0];
  if (!binding) return [];
  const [container, oldRange, newRange] = [containerName(binding), rangeOf(before), rangeOf(after)];
  return [
    {
      name: binding.name,
      ...(container && { container }),
      ...{ file: binding.outline.path, line: binding.nameLine, change, callers },
      ...(oldRange && { before: oldRange }),
      ...(newRange && { after: newRange }),
    },
  ];
}
