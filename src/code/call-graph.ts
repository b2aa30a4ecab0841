import { messageOf } from "../base/errors.ts";
import type { Impact } from "../finding/impact.ts";
import type { Place } from "../finding/report.ts";
import type { Change } from "../git/change/change.ts";
import { versionsOf } from "../git/change/changed-files.ts";
import type { FileDiff } from "../git/change/file-diff.ts";
import { SYMLINK_MODE } from "../git/read-tree.ts";
import { isOtherSource, languageOf } from "./languages/languages.ts";

export type { Impact } from "../finding/impact.ts";

export type Analyze = (change: Change, diffs: readonly FileDiff[]) => Promise<Impact>;

const analyzeHere: Analyze = async (change, diffs) => (await import("./impact/analyze.ts")).analyze(change, diffs);

/** The changed definitions, their callers and the certain breaks. It never rejects: a failure names its files. */
export async function analyzeImpact(
  change: Change,
  diffs: readonly FileDiff[],
  analyze: Analyze = analyzeHere,
): Promise<Impact> {
  const known = diffs.filter((diff) =>
    versionsOf(diff).some(({ path, mode }) => languageOf(path) && mode !== SYMLINK_MODE),
  );
  const others = diffs
    .filter(({ path, before }) => before && isOtherSource(path))
    .map(({ path }) => ({ file: path, reason: "the call graph does not read this language" }));
  // Nothing can have called what did not exist.
  if (!known.some(({ before }) => before)) return { symbols: [], breaks: [], unanalysed: others };
  try {
    const impact = await analyze(change, known);
    return { ...impact, unanalysed: [...impact.unanalysed, ...others] };
  } catch (error) {
    const failed = known.map(({ path }) => ({ file: path, reason: messageOf(error) }));
    return { symbols: [], breaks: [], unanalysed: [...failed, ...others] };
  }
}

/** All uses, in the reviewed tree, of what `file` defines as `name` or as `Class.name`. */
export async function findCallers(change: Change, file: string, name: string): Promise<Place[]> {
  if (!languageOf(file)) return [];
  const { callersOf } = await import("./impact/callers-of.ts");
  return callersOf(change, file, name);
}
