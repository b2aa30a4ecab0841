import { setImmediate as nextTurn } from "node:timers/promises";
import { MAX_FILE_BYTES } from "../change/limits.ts";
import { messageOf } from "../errors.ts";
import { grammarOf, languageOf } from "./languages/languages.ts";
import type { Outline } from "./outline/outline.ts";
import { type Parsed, readOutline } from "./outline/read-outline.ts";
import { findMentions, readUses, type Wanted } from "./outline/read-uses.ts";
import { loadSyntax } from "./parser.ts";
import { remember } from "./remember.ts";

/** A few seconds of parsing, and what fits in the memory of a review. */
const MAX_PARSED_BYTES = 8_000_000;
const MINIFIED_LINE_LENGTH = 500;

/** Runs `use` while the file's syntax tree lives. */
export type WithParsed = <T>(use: (parsed: Parsed) => T) => T;

/** Parses each version of a file once, within a budget, and keeps the list of what could not be analysed. */
export class Outliner {
  readonly unanalysed = new Map<string, string>();
  readonly #outlines = new Map<string, Outline[]>();
  readonly #searchedFor = new WeakMap<Outline, Wanted>();
  #bytes = 0;

  /** A file is named once, with its first reason. */
  complain(path: string, reason: string): void {
    remember(this.unanalysed, path, () => reason);
  }

  /** Loads the grammar, and gives the event loop a turn. Undefined for a file that is not to be parsed. */
  async prepare(path: string, text: string): Promise<WithParsed | undefined> {
    const [language, grammar] = [languageOf(path), grammarOf(path)];
    if (!language || !grammar || !this.#admit(path, text)) return undefined;
    const [syntax] = await Promise.all([loadSyntax(grammar), nextTurn()]);
    const query = syntax.query(typeof language.query === "string" ? language.query : language.query(grammar));
    return (use) =>
      syntax.withTree(text, (root) => {
        const parsed = readOutline(path, text, language, root, query);
        remember(this.#outlines, path, () => []).push(parsed.outline);
        return use(parsed);
      });
  }

  /** With `wanted`, the outline also holds the uses of those names. */
  outline(path: string, text: string, wanted?: Wanted): Promise<Outline | undefined> {
    return this.attempt(path, async () => {
      const known = this.#outlines.get(path)?.find((outline) => outline.text === text);
      if (known) return wanted ? this.#addUses(known, wanted) : known;
      return (await this.prepare(path, text))?.(({ outline, root }) => {
        if (!wanted) return outline;
        this.#searchedFor.set(outline, wanted);
        outline.uses = readUses(outline, root, findMentions(outline, wanted));
        return outline;
      });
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

  async #addUses(outline: Outline, wanted: Wanted): Promise<Outline> {
    const mentions = this.#searchedFor.get(outline) === wanted ? [] : findMentions(outline, wanted);
    this.#searchedFor.set(outline, wanted);
    if (mentions.length === 0) return outline;
    const [syntax] = await Promise.all([loadSyntax(grammarOf(outline.path) ?? ""), nextTurn()]);
    outline.uses = syntax.withTree(outline.text, (root) => readUses(outline, root, mentions));
    return outline;
  }

  #admit(path: string, text: string): boolean {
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
