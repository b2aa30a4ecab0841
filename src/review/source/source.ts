import { remember, unique } from "../../base/collections.ts";
import { BINARY_FILE, holdsCredentials, isLockFile } from "../../base/files/file-kinds.ts";
import type { Masker } from "../../base/secrets/masker.ts";
import { splitLines } from "../../base/text/text.ts";
import { languageOf } from "../../code/languages/languages.ts";
import type { CodeIndex } from "../../code/questions.ts";
import type { Place } from "../../finding/report.ts";
import type { Change } from "../../git/change/change.ts";
import type { FileDiff } from "../../git/change/file-diff.ts";
import { MAX_FILE_BYTES, MAX_LOADED_FILE_BYTES } from "../../git/change/limits.ts";
import { absentFiles } from "../../git/partial-clone.ts";
import { listTree, readFiles, SYMLINK_MODE, searchTree } from "../../git/read-tree.ts";
import type { SearchHit, SharedTree } from "../../reviewers/reviewer.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import type { Exclusion } from "../../settings/exclusions.ts";
import type { Selection } from "../select/select.ts";
import { withExtent } from "./declarations.ts";
import { type DefinitionFinder, openDefinitionFinder } from "./find-definitions.ts";
import { linesIn, type ShownFile } from "./hunks.ts";
import { omitData } from "./omit-data.ts";

/** The one way from the reviewed tree to a prompt, a tool or a report: masked, and without what must stay out. */
export type Source = DefinitionFinder &
  Readonly<{
    tree: SharedTree;
    isVisible: (path: string) => boolean;
    maskDiff: (diff: FileDiff) => Promise<FileDiff>;
    /** The files that exist and may be seen, changed or not. A deleted file has its old lines. It adds to those in `opened`. */
    show: (paths: readonly string[], opened?: ReadonlyMap<string, ShownFile>) => Promise<Map<string, ShownFile>>;
  }>;

const MOST_FILES_SEARCHED = 200;
const MOST_DEFINITIONS = 20;

export function openSource(
  change: Change,
  { allDiffs: diffs, ignored }: Pick<Selection, "allDiffs" | "ignored">,
  exclusions: readonly Exclusion[],
  masker: Masker,
  index: CodeIndex,
): Source {
  const { repo, after } = change;
  const isExcluded = excludedBy(exclusions);
  const diffAt = new Map(diffs.map((diff) => [diff.path, diff]));
  const isVisible = (path: string): boolean =>
    !(isExcluded(path) || holdsCredentials(path) || ignored.has(path)) &&
    (diffAt.has(path) || !(isLockFile(path) || BINARY_FILE.test(path)));
  const masked = new Map<string, Promise<[string[], string[]]>>();

  async function maskDiff(diff: FileDiff): Promise<FileDiff> {
    const [oldLines, newLines] = await remember(masked, diff.path, () =>
      Promise.all([masker.maskLines(diff.oldLines, diff.before?.path), masker.maskLines(diff.newLines, diff.path)]),
    );
    return { ...diff, oldLines, newLines };
  }

  async function read(paths: readonly string[]): Promise<Map<string, string>> {
    const files = new Map<string, string>();
    for (const [path, whole] of await readFiles(repo, after, paths.filter(isVisible), MAX_LOADED_FILE_BYTES)) {
      const text = omitData(path, whole.split(/\r?\n/)).join(whole.includes("\r\n") ? "\r\n" : "\n");
      if (text.length <= MAX_FILE_BYTES && !text.includes("\0")) files.set(path, await masker.mask(text, path));
    }
    // A later file may have shown that a value in an earlier one is a secret.
    return files.size > 1 ? new Map([...files].map(([path, text]) => [path, masker.maskKnown(text)])) : files;
  }

  async function show(
    paths: readonly string[],
    opened: ReadonlyMap<string, ShownFile> = new Map(),
  ): Promise<Map<string, ShownFile>> {
    const files = new Map(opened);
    for (const [path, text] of await read(unique(paths).filter((path) => !diffAt.has(path) && !opened.has(path)))) {
      files.set(path, { path, oldLines: [], newLines: splitLines(text), edits: [] });
    }
    // The new files, too, may have shown a secret in those that were open.
    for (const [path, file] of opened) {
      if (!diffAt.has(path)) files.set(path, { ...file, newLines: file.newLines.map(masker.maskKnown) });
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

  const finder = openDefinitionFinder(change, index, diffAt, isVisible);

  const tree: SharedTree = {
    read,
    async readBefore(paths) {
      // Only files of the change: elsewhere, the old tree may hold an excluded file under an earlier name.
      const files = new Map<string, string>();
      for (const path of paths) {
        const diff = diffAt.get(path) ?? diffs.find(({ before }) => before?.path === path);
        if (diff?.before && isVisible(diff.path) && isVisible(diff.before.path))
          files.set(path, (await maskDiff(diff)).oldLines.join("\n"));
      }
      return files;
    },
    isWhole: async () => (await absentFiles(repo, after)).length === 0,
    list: async (folder = "") =>
      (await listTree(repo, after))
        .filter((entry) => entry.path.startsWith(folder) && entry.mode !== SYMLINK_MODE && isVisible(entry.path))
        .filter((entry) => entry.size <= MAX_FILE_BYTES || diffAt.has(entry.path))
        .map((entry) => entry.path),
    async search(search) {
      const found = await searchTree(repo, after, search);
      const unmasked = new Map(found.map(({ file, line, text }) => [`${line}:${file}`, text.trim()]));
      // A hit that only the secret on its line matched would let a model guess that secret letter by letter.
      return (await linesAt(found)).filter(
        ({ file, line, text }) => text.includes(search.text) || text.trim() === unmasked.get(`${line}:${file}`),
      );
    },
    callers: async (file, name) =>
      isVisible(file) && languageOf(file) ? linesAt(await index.callers(file, name)) : [],
    async definitions(name, path) {
      const found = (await finder.definitions(name, path)).slice(0, MOST_DEFINITIONS);
      const files = await show(found.map(({ file }) => file));
      return found
        .map((at) => {
          const lines = files.get(at.file)?.newLines ?? [];
          return { ...at, lines: linesIn(lines, withExtent(at, lines)) };
        })
        .filter(({ name, lines }) => lines.some((text) => text.includes(name)))
        .map(({ file, line, lines }) => ({ file, line, lines }));
    },
  };
  return { ...finder, tree, isVisible, maskDiff, show };
}
