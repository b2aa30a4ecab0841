import { messageOf } from "../base/errors.ts";
import type { Impact } from "../finding/impact.ts";
import { versionsOf } from "../git/change/changed-files.ts";
import type { FileDiff } from "../git/change/file-diff.ts";
import { SYMLINK_MODE } from "../git/read-tree.ts";
import { isOtherSource, languageOf } from "./languages/languages.ts";
import type { CodeIndex } from "./questions.ts";

/** The changed definitions, their callers and the certain breaks. It never rejects: a failure names its files. */
export async function analyzeImpact(index: CodeIndex, diffs: readonly FileDiff[]): Promise<Impact> {
  const known = diffs.filter((diff) =>
    versionsOf(diff).some(({ path, mode }) => languageOf(path) && mode !== SYMLINK_MODE),
  );
  const others = diffs
    .filter(({ path, before }) => before && isOtherSource(path))
    .map(({ path }) => ({ file: path, reason: "the call graph does not read this language" }));
  // Nothing can have called what did not exist.
  if (!known.some(({ before }) => before)) return { symbols: [], breaks: [], unanalysed: others };
  try {
    const impact = await index.analyze(known);
    return { ...impact, unanalysed: [...impact.unanalysed, ...others] };
  } catch (error) {
    const failed = known.map(({ path }) => ({ file: path, reason: messageOf(error) }));
    return { symbols: [], breaks: [], unanalysed: [...failed, ...others] };
  }
}
