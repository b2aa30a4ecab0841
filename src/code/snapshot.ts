import { groupBy, remember } from "../base/collections.ts";
import { gitFields } from "../git/git.ts";
import { readFiles } from "../git/read-tree.ts";
import type { Repository } from "../git/repository.ts";
import type { Files } from "./languages/language.ts";
import { folderOf, stemOf } from "./languages/paths.ts";
import type { Outline } from "./outline/outline.ts";
import type { Outliner } from "./outline/outliner.ts";

const plainStem = (stem: string): string => stem.replaceAll("_", "").toLowerCase();

/** Copies of other packages would otherwise pass for our own modules and manifests. */
const isVendored = (path: string): boolean => /(^|\/)(node_modules|vendor|\.yarn|site-packages)\//.test(path);

/**
 * One tree, for code that follows imports from file to file. Reads never wait: a file that is not loaded yet reads
 * as undefined and is noted. `settle` loads all noted files with one git process, and asks its questions again.
 */
export class Snapshot implements Files {
  readonly #texts = new Map<string, string | undefined>();
  readonly #outlines = new Map<string, Outline | undefined>();
  readonly #neededTexts = new Set<string>();
  readonly #neededOutlines = new Set<string>();
  #byStem: Map<string, string[]> | undefined;
  #byFolder: Map<string, string[]> | undefined;
  #misses = 0;
  /** For each map of answers, those that were given without a file. They hold until the next load. */
  readonly #provisional = new Map<object, Map<unknown, unknown>>();

  private constructor(
    readonly repo: Repository,
    readonly tree: string,
    readonly outliner: Outliner,
    private readonly paths: ReadonlySet<string>,
  ) {}

  static async open(repo: Repository, tree: string, outliner: Outliner): Promise<Snapshot> {
    const paths = await gitFields(repo, ["ls-tree", "-r", "-z", "--name-only", "--full-tree", tree]);
    return new Snapshot(repo, tree, outliner, new Set(paths));
  }

  readonly has = (path: string): boolean => this.paths.has(path);

  readonly complain = (path: string, reason: string): void => this.outliner.complain(path, reason);

  readonly text = (path: string): string | undefined => this.#read(this.#texts, this.#neededTexts, path);

  readonly withStem = (stem: string): readonly string[] => {
    this.#byStem ??= groupBy(this.paths, (path) => plainStem(stemOf(path)));
    return (this.#byStem.get(plainStem(stem)) ?? []).filter((path) => !isVendored(path));
  };

  readonly inFolder = (folder: string): readonly string[] => {
    this.#byFolder ??= groupBy(this.paths, folderOf);
    return this.#byFolder.get(folder) ?? [];
  };

  outline(path: string): Outline | undefined {
    return this.#read(this.#outlines, this.#neededOutlines, path);
  }

  add(outline: Outline): void {
    this.#texts.set(outline.path, outline.text);
    this.#outlines.set(outline.path, outline);
  }

  /** Puts an answer into `known`, unless it was given without a file that it needed. */
  remember<Key, Value>(known: Map<Key, Value>, key: Key, answer: () => Value): Value {
    if (known.has(key)) return known.get(key) as Value;
    const provisional = this.#provisional.get(known);
    if (provisional?.has(key)) {
      this.#misses++;
      return provisional.get(key) as Value;
    }
    const misses = this.#misses;
    const value = answer();
    (misses === this.#misses ? known : remember(this.#provisional, known, () => new Map())).set(key, value);
    return value;
  }

  /** The answer for each item. `answer` may run several times for one item, so it must change nothing. */
  async settle<Item, Answer>(items: readonly Item[], answer: (item: Item) => Answer): Promise<Answer[]> {
    const answers = new Map<number, Answer>();
    for (;;) {
      const round = items.map((item, index) => this.remember(answers, index, () => answer(item)));
      if (answers.size === items.length) return round;
      await this.#loadNeeded();
    }
  }

  #read<T>(loaded: Map<string, T>, needed: Set<string>, path: string): T | undefined {
    if (!loaded.has(path) && this.has(path)) {
      needed.add(path);
      this.#misses++;
    }
    return loaded.get(path);
  }

  async #loadNeeded(): Promise<void> {
    const toParse = [...this.#neededOutlines];
    const toRead = [...new Set([...this.#neededTexts, ...toParse])].filter((path) => !this.#texts.has(path));
    this.#neededTexts.clear();
    this.#neededOutlines.clear();
    const texts = await readFiles(this.repo, this.tree, toRead);
    for (const path of toRead) this.#texts.set(path, texts.get(path));
    for (const path of toParse) {
      const text = this.#texts.get(path);
      this.#outlines.set(path, text === undefined ? undefined : await this.outliner.outline(path, text));
    }
    this.#provisional.clear();
  }
}
