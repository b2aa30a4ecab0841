import { setImmediate as nextTurn } from "node:timers/promises";
import type { Node } from "web-tree-sitter";
import { remember } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import { MAX_FILE_BYTES } from "../../git/change/limits.ts";
import componentQuery from "../components/component.scm";
import { readComponent } from "../components/component.ts";
import { grammarOf, languageOf } from "../languages/languages.ts";
import { loadSyntax, type Syntax } from "../parsing/parser.ts";
import type { Outline } from "./outline.ts";
import { type Parsed, type Reading, readOutline } from "./read-outline.ts";
import { findMentions, readUses, type Wanted, wantedBy, wordPattern } from "./read-uses.ts";
import { type IsNeeded, type Skim, skimBodies, skimToWords } from "./skim.ts";

/** A few seconds of parsing, and what fits in the memory of a review. */
const MAX_PARSED_BYTES = 8_000_000;
const MINIFIED_LINE_LENGTH = 500;

/** Runs `use` while the file's syntax tree lives. */
export type WithParsed = <T>(use: (parsed: Parsed) => T) => T;

type Reader = Reading & Readonly<{ syntax: Syntax }>;

const NOTHING = wantedBy({ names: [], stems: [] });

/** Loads the file's grammar, and gives the event loop a turn. */
async function openReader(path: string, text: string): Promise<Reader | undefined> {
  const component = readComponent(path, text);
  const hasJsx = component?.scripts.some(({ lang }) => lang.endsWith("x"));
  const [language, grammar] = [languageOf(path), hasJsx ? "tsx" : grammarOf(path)];
  if (!language || !grammar) return undefined;
  const [syntax] = await Promise.all([loadSyntax(grammar), nextTurn()]);
  const source = typeof language.query === "string" ? language.query : language.query(grammar);
  const code = component?.code ?? text;
  const queries = syntax.queriesFor(component ? `${source}\n${componentQuery}` : source, code);
  return { language, syntax, queries, code, component };
}

/** Loads the grammars of these files, and compiles the part of their queries that every file needs. */
export async function warmUp(paths: readonly string[]): Promise<void> {
  for (const path of new Map(paths.map((path) => [grammarOf(path), path])).values()) await openReader(path, "");
}

const isMissed = (mentions: readonly RegExpExecArray[], skimmed: Skim | undefined): boolean =>
  mentions.some(({ index }) => skimmed?.misses(index));

/** Skimming goes by indentation, which says nothing in a component's code. */
function skimAround({ code, language, component }: Reader, mentions: Iterable<RegExpExecArray>): Skim | undefined {
  const offsets = Array.from(mentions, ({ index }) => index);
  return component ? undefined : skimToWords(code, language, offsets);
}

/** Parses the whole text after all, if skimming it led to a syntax error. */
function withSoundTree<T>(
  { syntax, code }: Reader,
  skimmed: Skim | undefined,
  use: (root: Node, skimmed?: Skim) => T,
): T {
  const sound =
    skimmed && syntax.withTree(code, (root) => !root.hasError && { result: use(root, skimmed) }, skimmed.ranges);
  return sound ? sound.result : syntax.withTree(code, (root) => use(root));
}

function addUses(outline: Outline, mentions: readonly RegExpExecArray[], reader: Reader): Outline {
  const skimmed = skimAround(reader, mentions);
  outline.uses = withSoundTree(reader, skimmed, (root) => readUses(outline, root, mentions));
  return outline;
}

/** Parses each version of a file once, within a budget, and keeps the list of what could not be analysed. */
export class Outliner {
  readonly unanalysed = new Map<string, string>();
  /** Some files that may hold the names were not read, so that nothing follows from not finding one. */
  lacksFiles = false;
  readonly #known = new Map<string, { outline: Outline; skimmed: Skim | undefined }[]>();
  readonly #searchedFor = new Map<string, Wanted>();
  #bytes = 0;

  /** A file is named once, with its first reason. */
  complain(path: string, reason: string): void {
    remember(this.unanalysed, path, () => reason);
  }

  /** For a version of a changed file, whose definitions are to be compared. Undefined for one that is not to be parsed. */
  async prepare(path: string, text: string, isEdited: IsNeeded): Promise<WithParsed | undefined> {
    const reader = this.#admit(path, text) ? await openReader(path, text) : undefined;
    if (!reader) return undefined;
    // A component is a definition itself, so all of it is compared.
    const skimmed = reader.component ? undefined : skimBodies(text, reader.language, isEdited);
    return (use) =>
      withSoundTree(reader, skimmed, (root, used) => {
        const parsed = readOutline(path, text, reader, root);
        this.#keep(parsed.outline, used);
        return use(parsed);
      });
  }

  /** Keeps an outline, whose definitions are held elsewhere, from being replaced by a fuller one. */
  pin(outline: Outline): void {
    this.#keep(outline, undefined);
  }

  /** With `wanted`, the outline also holds the uses of those names. */
  outline(path: string, text: string, wanted: Wanted = NOTHING): Promise<Outline | undefined> {
    return this.attempt(path, async () => {
      const known = this.#known.get(path)?.findLast(({ outline }) => outline.text === text);
      const mentions = known ? findMentions(known.outline, wanted) : [];
      if (known && (mentions.length === 0 || this.#searchedFor.get(path) === wanted)) return known.outline;
      this.#searchedFor.set(path, wanted);
      const reader = known || this.#admit(path, text) ? await openReader(path, text) : undefined;
      if (!reader) return undefined;
      if (known && !isMissed(mentions, known.skimmed)) return addUses(known.outline, mentions, reader);
      return this.#read(path, text, wanted, reader, mentions);
    });
  }

  /** One file's failure must not cost the others. */
  async attempt<T>(path: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.complain(path, messageOf(error));
      return undefined;
    }
  }

  /** Only the outline tells what a file calls the wanted names, so a skim may prove too short and be done again. */
  #read(path: string, text: string, wanted: Wanted, reader: Reader, known: readonly RegExpExecArray[]): Outline {
    const words = wordPattern(new Set([...wanted.namesIn(text), ...known.map(([word]) => word)]), "g");
    const skimmed = skimAround(reader, text.matchAll(words));
    const { outline, mentions, used } = withSoundTree(reader, skimmed, (root, used) => {
      const { outline } = readOutline(path, text, reader, root);
      const mentions = findMentions(outline, wanted);
      outline.uses = readUses(outline, root, mentions);
      return { outline, mentions, used };
    });
    return isMissed(mentions, used)
      ? this.#read(path, text, wanted, reader, [...known, ...mentions])
      : this.#keep(outline, used);
  }

  #keep(outline: Outline, skimmed: Skim | undefined): Outline {
    remember(this.#known, outline.path, () => []).push({ outline, skimmed });
    return outline;
  }

  #admit(path: string, text: string): boolean {
    if (!languageOf(path)) return false;
    if (text.length > MAX_FILE_BYTES) this.complain(path, "it is larger than 1 MB");
    else if (text.length > 20_000 && text.length > text.split("\n").length * MINIFIED_LINE_LENGTH) {
      this.complain(path, "it is minified");
    } else if (this.#bytes + text.length > MAX_PARSED_BYTES) {
      this.complain(path, `the call graph stops after ${MAX_PARSED_BYTES / 1e6} MB of code`);
      this.lacksFiles = true;
    } else {
      this.#bytes += text.length;
      return true;
    }
    return false;
  }
}
