import type { Change } from "../change/change.ts";
import type { FileDiff } from "../change/file-diff.ts";
import { readFiles } from "../change/read-tree.ts";
import type { Claim, Place } from "../report/report.ts";
import { findMissingArguments } from "./breaks/missing-arguments.ts";
import { findMissingImports, importsOf } from "./breaks/missing-imports.ts";
import { findSites, type Site } from "./callers.ts";
import { type Candidates, findCandidates } from "./candidates.ts";
import { type ChangedDefinition, findChangedDefinitions } from "./changed-definitions.ts";
import { questForGone } from "./gone-exports.ts";
import type { DefinitionRange, Impact, ImpactSymbol } from "./impact-types.ts";
import { type Binding, containerName, isCallable, isContainer, type Outline } from "./outline/outline.ts";
import { Outliner } from "./outliner.ts";
import { bindingsOf } from "./resolve/meaning.ts";
import { Resolver } from "./resolve/resolver.ts";
import { joinQuests, questForDefinition } from "./search-terms.ts";
import { Snapshot } from "./snapshot.ts";

const byPlace = (a: Pick<Claim, "file" | "line">, b: Pick<Claim, "file" | "line">): number =>
  a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : Number((a.file ?? "") > (b.file ?? "")) * 2 - 1;

const distinctPlaces = (places: readonly Place[]): Place[] =>
  [...new Map(places.map((place) => [`${place.file}\0${place.line}`, place])).values()].sort(byPlace);

const placeOf = ({ outline, use }: Site): Place => ({ file: outline.path, line: use.line });

export async function analyze(change: Change, diffs: readonly FileDiff[]): Promise<Impact> {
  const outliner = new Outliner();
  const { definitions, files } = await findChangedDefinitions(diffs, outliner);
  let before: Promise<Snapshot> | undefined;
  const openBefore = (): Promise<Snapshot> => (before ??= Snapshot.open(change.repo, change.before, outliner));
  const gone = await questForGone(files, openBefore);
  const targets = new Set(definitions.flatMap((definition) => [...definition.before, ...definition.after]));
  const quest = joinQuests([...[...targets].map(questForDefinition), gone]);
  const homes = files.flatMap(({ after }) => after ?? []);
  const finish = (outlines: readonly Outline[], symbols: ImpactSymbol[], breaks: Claim[]): Impact => {
    for (const { path, errors } of outlines) {
      if (errors[0])
        outliner.complain(path, `its syntax at line ${errors[0].line} was not understood, so it was read only in part`);
    }
    const unanalysed = [...outliner.unanalysed].map(([file, reason]) => ({ file, reason }));
    return { symbols: symbols.sort(byPlace), breaks: breaks.sort(byPlace), unanalysed };
  };
  if (targets.size === 0 && gone.terms.length === 0) return finish(homes, [], []);

  const former = new Map(files.flatMap(({ before }) => (before ? [[before.path, before] as const] : [])));
  const snapshot = Snapshot.open(change.repo, change.after, outliner);
  const candidates = await findCandidates({ change, outliner, snapshot, quest, targets, homes, former });
  const sites = await findSites(candidates, targets);
  const sitesOf = ({ before, after }: ChangedDefinition): Site[] =>
    [...before, ...after].flatMap((binding) => sites.get(binding) ?? []);
  const importers = await findImporters(candidates, definitions);
  const isTouched = touchedLines(diffs);
  const symbols = definitions.flatMap((definition) => {
    const places = [...sitesOf(definition).map(placeOf), ...(importers.get(definition) ?? [])];
    const callers = distinctPlaces(places.filter((place) => !isTouched(place)));
    return definition.hasMoved && callers.length === 0 ? [] : symbolOf(definition, callers);
  });

  const certain = new Resolver(await snapshot, {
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
  return finish(candidates.outlines, symbols, breaks);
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

/** Every use of what a file defines under a name, which may be written as `Class.method`. */
export async function callersOf(change: Change, file: string, name: string): Promise<Place[]> {
  const outliner = new Outliner();
  const text = (await readFiles(change.repo, change.after, [file])).get(file);
  const home = text === undefined ? undefined : await outliner.outline(file, text);
  const isNamed = (binding: Binding): boolean =>
    name === binding.name || name === `${containerName(binding)}.${binding.name}`;
  const targets = new Set(
    home?.bindings.filter((binding) => (isCallable(binding) || isContainer(binding)) && isNamed(binding)),
  );
  if (!home || targets.size === 0) return [];
  const snapshot = Snapshot.open(change.repo, change.after, outliner);
  const quest = joinQuests([...targets].map(questForDefinition));
  const candidates = await findCandidates({
    change,
    outliner,
    snapshot,
    quest,
    targets,
    homes: [home],
    former: new Map(),
  });
  return distinctPlaces([...(await findSites(candidates, targets)).values()].flat().map(placeOf));
}
