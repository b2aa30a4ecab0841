import { unique } from "../../base/collections.ts";
import { BINARY_FILE, holdsCredentials, isLockFile } from "../../base/file-kinds.ts";
import type { Masker } from "../../base/secrets/masker.ts";
import { splitLines } from "../../base/text.ts";
import { findCallers } from "../../code/call-graph.ts";
import type { Place } from "../../finding/report.ts";
import type { Change } from "../../git/change/change.ts";
import type { FileDiff } from "../../git/change/file-diff.ts";
import { MAX_FILE_BYTES, MAX_LOADED_FILE_BYTES } from "../../git/change/limits.ts";
import { absentFiles } from "../../git/partial-clone.ts";
import { listTree, readFiles, SYMLINK_MODE, searchTree } from "../../git/read-tree.ts";
import type { SearchHit, SharedTree } from "../../reviewers/reviewer.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import type { Exclusion } from "../../settings/exclusions.ts";
import type { ShownFile } from "./hunks.ts";
import { omitData } from "./omit-data.ts";

/** The one way from the reviewed tree to a prompt, a tool or a report: masked, and without what must stay out. */
export type Source = Readonly<{
  tree: SharedTree;
  isVisible: (path: string) => boolean;
  maskDiff: (diff: FileDiff) => Promise<FileDiff>;
  /** The files that exist and may be seen, changed or not. A deleted file has its old lines. */
  show: (paths: readonly string[]) => Promise<Map<string, ShownFile>>;
}>;

const MOST_FILES_SEARCHED = 200;

export function openSource(
  change: Change,
  diffs: readonly FileDiff[],
  exclusions: readonly Exclusion[],
  masker: Masker,
): Source {
  const { repo, after } = change;
  const isExcluded = excludedBy(exclusions);
  const diffAt = new Map(diffs.map((diff) => [diff.path, diff]));
  const isVisible = (path: string): boolean =>
    !(isExcluded(path) || holdsCredentials(path)) &&
    (diffAt.has(path) || !(isLockFile(path) || BINARY_FILE.test(path)));
  const masked = new Map<string, Promise<Pick<FileDiff, "oldLines" | "newLines">>>();

  async function maskDiff(diff: FileDiff): Promise<FileDiff> {
    const lines =
      masked.get(diff.path) ??
      Promise.all([
        masker.maskLines(diff.oldLines, diff.before?.path),
        masker.maskLines(diff.newLines, diff.path),
      ]).then(([oldLines, newLines]) => ({
        oldLines,
        newLines,
      }));
    masked.set(diff.path, lines);
    return { ...diff, ...(await lines) };
  }

  async function read(paths: readonly string[]): Promise<Map<string, string>> {
    const files = new Map<string, string>();
    for (const [path, whole] of await readFiles(repo, after, paths.filter(isVisible), MAX_LOADED_FILE_BYTES)) {
      const text = omitData(path, whole.split(/\r?\n/)).join(whole.includes("\r\n") ? "\r\n" : "\n");
      if (text.length <= MAX_FILE_BYTES && !text.includes("\0")) files.set(path, await masker.mask(text, path));
    }
    return files;
  }

  async function show(paths: readonly string[]): Promise<Map<string, ShownFile>> {
    const files = new Map<string, ShownFile>();
    for (const [path, text] of await read(unique(paths).filter((path) => !diffAt.has(path)))) {
      files.set(path, { path, oldLines: [], newLines: splitLines(text), edits: [] });
    }
    for (const diff of unique(paths)
      .filter(isVisible)
      .flatMap((path) => diffAt.get(path) ?? [])) {
      files.set(diff.path, await maskDiff(diff));
    }
    return files;
  }

  async function linesAt(places: readonly Place[]): Promise<SearchHit[]> {
    const files = await show(
      unique(places.map((place) => place.file))
        .filter(isVisible)
        .slice(0, MOST_FILES_SEARCHED),
    );
    return places.flatMap(({ file, line }) => {
      const text = files.get(file)?.newLines[line - 1];
      return text === undefined ? [] : [{ file, line, text }];
    });
  }

  const tree: SharedTree = {
    read,
    isWhole: async () => (await absentFiles(repo, after)).length === 0,
    list: async () =>
      (await listTree(repo, after))
        .filter((entry) => entry.mode !== SYMLINK_MODE && isVisible(entry.path))
        .filter((entry) => entry.size <= MAX_FILE_BYTES || diffAt.has(entry.path))
        .map((entry) => entry.path),
    // A hit that is gone after masking would let a model guess a secret letter by letter.
    search: async (text) =>
      (await linesAt(await searchTree(repo, after, text))).filter((hit) => hit.text.includes(text)),
    callers: async (file, name) => {
      return isVisible(file) ? linesAt(await findCallers(change, file, name)) : [];
    },
  };
  return { tree, isVisible, maskDiff, show };
}
