import type { Place } from "../../finding/report.ts";
import { readFiles } from "../../git/read-tree.ts";
import type { IndexState } from "../code-index.ts";
import { isCallable, isContainer, isNamed } from "../outline/outline.ts";
import { findCandidates } from "../search/candidates.ts";
import { searchFiles } from "../search/search.ts";
import { joinSearches, searchForDefinition } from "../search/search-terms.ts";
import { findSites } from "./callers.ts";
import { distinctPlaces, placeOf } from "./places.ts";

/** Every use of what a file defines under a name, which may be written as `Class.method`. */
export async function callersOf(state: IndexState, file: string, name: string): Promise<Place[]> {
  const { change, outliner } = state;
  const text = (await readFiles(change.repo, change.after, [file])).get(file);
  const withWhole = text === undefined ? undefined : await outliner.prepare(file, text, () => true);
  const home = withWhole?.(({ outline }) => outline);
  const targets = new Set(
    home?.bindings.filter((binding) => (isCallable(binding) || isContainer(binding)) && isNamed(binding, name)),
  );
  if (!home || targets.size === 0) return [];
  const plan = joinSearches([...targets].map(searchForDefinition));
  const found = await searchFiles(change, plan.terms, outliner);
  const candidates = await findCandidates({ ...state, found, plan, targets, homes: [home], former: new Map() });
  return distinctPlaces([...(await findSites(candidates, targets)).values()].flat().map(placeOf));
}
