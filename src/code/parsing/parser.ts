import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { brotliDecompressSync } from "node:zlib";
import { Language as Grammar, type Node, Parser, Query, type Range } from "web-tree-sitter";
import { remember } from "../../base/collections.ts";
import { stopWasmOptimiser } from "../wasm-optimiser.ts";
import { GRAMMAR_FILES } from "./grammar-files.ts";
import { bridgeGaps } from "./grammar-gaps.ts";

/** Error recovery can take minutes on text that is not in the language at all. */
const MAX_PARSE_MS = 5000;

const CONDITION = /^;; Only for files that match: (.*)/;

export type Syntax = Readonly<{
  /** The tree lives until `use` returns. */
  withTree<T>(text: string, use: (root: Node) => T, onlyRanges?: Range[]): T;
  /** The parts of a query that a file needs. Each is compiled on first use, which takes longer than most parses. */
  queriesFor(source: string, text: string): Query[];
}>;

const loaded = new Map<string, Promise<Syntax>>();
let runtime: Promise<void> | undefined;

async function readWasm(name: string): Promise<Uint8Array> {
  const isBundled = !import.meta.url.endsWith(".ts");
  return isBundled
    ? brotliDecompressSync(await readFile(new URL(`../grammars/${name}.wasm.br`, import.meta.url)))
    : readFile(createRequire(import.meta.url).resolve(GRAMMAR_FILES[name] ?? name));
}

async function startRuntime(): Promise<void> {
  await Parser.init({ wasmBinary: await readWasm("runtime") });
  // On a large change the small runtime, which is loaded by now, gains from the optimiser. The grammars never do.
  stopWasmOptimiser();
}

export const loadSyntax = (grammarName: string): Promise<Syntax> =>
  remember(loaded, grammarName, async (): Promise<Syntax> => {
    runtime ??= startRuntime();
    const [bytes] = await Promise.all([readWasm(grammarName), runtime]);
    const grammar = await Grammar.load(bytes);
    const parser = new Parser().setLanguage(grammar);
    const queries = new Map<string, Query>();
    return {
      queriesFor: (source, text) =>
        source
          .split(/^(?=;; )/m)
          .filter((part) => new RegExp(CONDITION.exec(part)?.[1] ?? "", "m").test(text))
          .map((part) => remember(queries, part, () => new Query(grammar, part))),
      withTree(text, use, includedRanges) {
        const deadline = performance.now() + MAX_PARSE_MS;
        parser.reset();
        const tree = parser.parse(bridgeGaps(grammarName, text), null, {
          includedRanges,
          progressCallback: () => performance.now() > deadline,
        });
        if (!tree) throw new Error("parsing it takes too long");
        try {
          return use(tree.rootNode);
        } finally {
          tree.delete();
        }
      },
    };
  });
