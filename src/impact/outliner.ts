import { setImmediate as nextTurn } from "node:timers/promises";
import type { Node, Query } from "web-tree-sitter";
import { MAX_FILE_BYTES } from "../change/limits.ts";
import { messageOf } from "../errors.ts";
import type { Language } from "./languages/language.ts";
import { grammarOf, languageOf } from "./languages/languages.ts";
import { contains, type Outline, type Span } from "./outline/outline.ts";
import { type Parsed, readOutline } from "./outline/read-outline.ts";
import { findMentions, readUses, type Wanted, wordPattern } from "./outline/read-uses.ts";
import { type Skim, skim } from "./outline/skim.ts";
import { loadSyntax, type Syntax } from "./parser.ts";
import { remember } from "./remember.ts";

/** A few seconds of parsing, and what fits in the memory of a review. */
const MAX_PARSED_BYTES = 8_000_000;
const MINIFIED_LINE_LENGTH = 500;

/** Runs `use` while the file's syntax tree lives. */
export type WithParsed = <T>(use: (parsed: Parsed) => T) => T;

type Reader = Readonly<{ language: Language; syntax: Syntax; queries: Query[] }>;

const NOTHING: Wanted = { names: new Set(), stems: new Set() };

/** Loads the file's grammar, and gives the event loop a turn. */
async function openReader(path: string, text: string): Promise<Reader | undefined> {
  const [language, grammar] = [languageOf(path), grammarOf(path)];
  if (!language || !grammar) return undefined;
  const [syntax] = await Promise.all([loadSyntax(grammar), nextTurn()]);
  const source = typeof language.query === "string" ? language.query : language.query(grammar);
  return { language, syntax, queries: syntax.queriesFor(source, text) };
}

const isInGap = (mentions: readonly RegExpExecArray[], gaps: readonly Span[]): boolean =>
  mentions.some(({ index }) => gaps.some((gap) => contains(gap, index)));

function addUses(outline: Outline, mentions: readonly RegExpExecArray[], { syntax, language }: Reader): Outline {
  const skimmed =
    outline.errors.length > 0
      ? undefined
      : skim(outline.text, language, wordPattern(new Set(mentions.map(([word]) => word))));
  const ifSound =
    skimmed &&
    syntax.withTree(
      outline.text,
      (root) => (root.hasError ? undefined : readUses(outline, root, mentions)),
      skimmed.ranges,
    );
  outline.uses = ifSound ?? syntax.withTree(outline.text, (root) => readUses(outline, root, mentions));
  return outline;
}

/** Parses each version of a file once, within a budget, and keeps the list of what could not be analysed. */
export class Outliner {
  readonly unanalysed = new Map<string, string>();
  readonly #known = new Map<string, { outline: Outline; gaps: readonly Span[] }[]>();
  #bytes = 0;

  /** A file is named once, with its first reason. */
  complain(path: string, reason: string): void {
    remember(this.unanalysed, path, () => reason);
  }

  /** For a whole file, whose definitions are to be compared. Undefined for one that is not to be parsed. */
  async prepare(path: string, text: string): Promise<WithParsed | undefined> {
    const reader = this.#admit(path, text) ? await openReader(path, text) : undefined;
    if (!reader) return undefined;
    return (use) =>
      reader.syntax.withTree(text, (root) => {
        const parsed = readOutline(path, text, reader.language, root, reader.queries);
        this.#keep(parsed.outline, []);
        return use(parsed);
      });
  }

  /** With `wanted`, the outline also holds the uses of those names. */
  outline(path: string, text: string, wanted = NOTHING): Promise<Outline | undefined> {
    return this.attempt(path, async () => {
      const known = this.#known.get(path)?.findLast(({ outline }) => outline.text === text);
      const mentions = known ? findMentions(known.outline, wanted) : [];
      if (known && mentions.length === 0) return known.outline;
      const reader = known || this.#admit(path, text) ? await openReader(path, text) : undefined;
      if (!reader) return undefined;
      if (known && !isInGap(mentions, known.gaps)) return addUses(known.outline, mentions, reader);
      const skimmed = skim(text, reader.language, wordPattern(wanted.names));
      return (skimmed && this.#read(path, text, wanted, reader, skimmed)) ?? this.#read(path, text, wanted, reader);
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

  /** Undefined where the skimming left out too much. */
  #read(path: string, text: string, wanted: Wanted, reader: Reader, skimmed?: Skim): Outline | undefined {
    const read = (root: Node): Outline | undefined => {
      if (skimmed && root.hasError) return undefined;
      const { outline } = readOutline(path, text, reader.language, root, reader.queries);
      const mentions = findMentions(outline, wanted);
      if (skimmed && isInGap(mentions, skimmed.gaps)) return undefined;
      outline.uses = readUses(outline, root, mentions);
      return this.#keep(outline, skimmed?.gaps ?? []);
    };
    return reader.syntax.withTree(text, read, skimmed?.ranges);
  }

  #keep(outline: Outline, gaps: readonly Span[]): Outline {
    remember(this.#known, outline.path, () => []).push({ outline, gaps });
    return outline;
  }

  #admit(path: string, text: string): boolean {
    if (!languageOf(path)) return false;
    if (text.length > MAX_FILE_BYTES) this.complain(path, "it is larger than 1 MB");
    else if (text.length > 20_000 && text.length > text.split("\n").length * MINIFIED_LINE_LENGTH) {
      this.complain(path, "it is minified");
    } else if (this.#bytes + text.length > MAX_PARSED_BYTES) {
      this.complain(path, `the call graph stops after ${MAX_PARSED_BYTES / 1e6} MB of code`);
    } else {
      this.#bytes += text.length;
      return true;
    }
    return false;
  }
}
