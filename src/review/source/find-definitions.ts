import { posix } from "node:path";
import { unique } from "../../base/collections.ts";
import { SOURCE_FILE, TEST_FILE } from "../../base/files/file-kinds.ts";
import { languageOf } from "../../code/languages/languages.ts";
import type { CodeIndex, Definition, Passage, Reference } from "../../code/questions.ts";
import type { Change } from "../../git/change/change.ts";
import type { FileDiff } from "../../git/change/file-diff.ts";
import { MAX_FILE_BYTES } from "../../git/change/limits.ts";
import { presentTree } from "../../git/partial-clone.ts";
import { readFiles, searchTree, searchWords, type TreeMatch } from "../../git/read-tree.ts";
import { findVendored } from "../../git/vendored.ts";
import { definitionOn, LONGEST_HEADER } from "./declarations.ts";
import { type Field, fieldsIn } from "./fields.ts";

export type FieldUse = Field & Readonly<{ file: string; line: number }>;

/** Where things are defined, in files that may be seen. These give places and names, never code. */
export type DefinitionFinder = Readonly<{
  /** What the call graph makes of the names on these lines. */
  references: (passages: readonly Omit<Passage, "text">[]) => Promise<Reference[]>;
  /** Lines that look like the definition of one of these names, in files of the same kinds as `like`. */
  declarations: (names: readonly string[], like: readonly string[]) => Promise<Definition[]>;
  /** Lines that read or set a field with one of these names, in such files. */
  fieldUses: (names: readonly string[], like: readonly string[]) => Promise<FieldUse[]>;
  /** The definitions of `name` or `Class.name`: by the call graph, or by their look where it has no grammar. */
  definitions: (name: string, path?: string) => Promise<Definition[]>;
}>;

const MOST_FILES_PARSED = 40;
const C_FAMILY = [".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"];

function declarationsOn(hit: TreeMatch, wanted: ReadonlySet<string>): Definition[] {
  const words = hit.text.slice(0, LONGEST_HEADER).match(/\w+/g) ?? [];
  return unique(words.filter((word) => wanted.has(word))).flatMap((name) => definitionOn(hit, name));
}

const fieldUsesOn = ({ file, line, text }: TreeMatch, wanted: ReadonlySet<string>): FieldUse[] =>
  fieldsIn(text).flatMap((field) => (wanted.has(field.name) ? { ...field, file, line } : []));

export function openDefinitionFinder(
  { repo, after }: Change,
  index: CodeIndex,
  diffAt: ReadonlyMap<string, FileDiff>,
  isVisible: (path: string) => boolean,
): DefinitionFinder {
  async function ownCode<Hit extends Readonly<{ file: string }>>(hits: readonly Hit[]): Promise<Hit[]> {
    const visible = hits.filter(({ file }) => isVisible(file));
    const vendored = await findVendored(repo, await presentTree(repo, after), unique(visible.map(({ file }) => file)));
    return visible.filter(({ file }) => !vendored.has(file));
  }

  async function references(wanted: readonly Omit<Passage, "text">[]): Promise<Reference[]> {
    if (wanted.length === 0) return [];
    const paths = wanted.map(({ file }) => file).filter((path) => !diffAt.has(path));
    const texts = await readFiles(repo, after, paths, MAX_FILE_BYTES);
    const textOf = (file: string): string => diffAt.get(file)?.newLines.join("\n") ?? texts.get(file) ?? "";
    const passages = wanted.map((passage) => ({ ...passage, text: textOf(passage.file) }));
    return (await index.references(passages)).flatMap((reference) => {
      const definitions = reference.definitions.filter(({ file }) => isVisible(file));
      // A name that leads into an excluded file must not be taken for a namesake elsewhere.
      return definitions.length === 0 && reference.definitions.length > 0 ? [] : { ...reference, definitions };
    });
  }

  /** What `read` finds on the lines that hold one of these names. */
  async function search<Found extends Readonly<{ file: string; name: string }>>(
    names: readonly string[],
    like: readonly string[],
    read: (hit: TreeMatch, wanted: ReadonlySet<string>) => Found[],
  ): Promise<Found[]> {
    if (names.length === 0) return [];
    const endings = like.flatMap((path) => {
      const own = Object.keys(languageOf(path)?.grammars ?? {}).map((extension) => `.${extension}`);
      return [...own, ...(C_FAMILY.includes(posix.extname(path)) ? C_FAMILY : [posix.extname(path)])];
    });
    const wanted = new Set(names);
    const found: Found[] = [];
    for await (const hit of searchWords(repo, after, names, unique(endings))) found.push(...read(hit, wanted));
    return ownCode(found);
  }

  async function definitions(written: string, path?: string): Promise<Definition[]> {
    const parts = written
      .replace(/\(.*/s, "")
      .trim()
      .split(/\.|::|->|(?<=\w)#/);
    const [last = "", container] = parts.toReversed();
    const name = /\w+/.exec(last)?.[0];
    if (!name) return [];
    const mentions = await ownCode(await searchTree(repo, after, { text: name, path }));
    const hits = mentions.filter(({ file }) => SOURCE_FILE.test(file));
    const likely = hits.flatMap((hit) => definitionOn(hit, name));
    const files = unique([...likely, ...hits].map(({ file }) => file).filter(languageOf)).slice(0, MOST_FILES_PARSED);
    const ask = (name: string): Promise<Definition[]> =>
      files.length > 0 ? index.definitions(name, files) : Promise.resolve([]);
    // What stands before the dot may be a module or a variable, and no class.
    const members = container ? await ask(`${container}.${last}`) : [];
    const parsed = members.length > 0 ? members : await ask(last);
    const guessed = likely.filter(({ file }) => parsed.length === 0 || !languageOf(file)).slice(0, MOST_FILES_PARSED);
    return [...parsed, ...guessed].sort((a, b) => Number(TEST_FILE.test(a.file)) - Number(TEST_FILE.test(b.file)));
  }

  // A review goes on without this evidence. If the call graph failed, its analysis says so.
  return {
    references: (passages) => references(passages).catch(() => []),
    declarations: (names, like) => search(names, like, declarationsOn).catch(() => []),
    fieldUses: (names, like) => search(names, like, fieldUsesOn).catch(() => []),
    definitions,
  };
}
