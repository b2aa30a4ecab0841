import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { brotliDecompressSync } from "node:zlib";
import { Language as Grammar, type Node, Parser, Query } from "web-tree-sitter";
import { GRAMMAR_FILES } from "./grammar-files.ts";
import { remember } from "./remember.ts";

/** Error recovery can take minutes on text that is not in the language at all. */
const MAX_PARSE_MS = 5000;

export type Syntax = Readonly<{
  /** The tree lives until `use` returns. */
  withTree<T>(text: string, use: (root: Node) => T): T;
  query(source: string): Query;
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
  // V8's optimising compiler takes a gigabyte for the large grammars, and the process cannot end before it does.
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
  await Parser.init({ wasmBinary: await readWasm("runtime") });
}

export const loadSyntax = (grammarName: string): Promise<Syntax> =>
  remember(loaded, grammarName, async (): Promise<Syntax> => {
    runtime ??= startRuntime();
    const [bytes] = await Promise.all([readWasm(grammarName), runtime]);
    const grammar = await Grammar.load(bytes);
    const parser = new Parser().setLanguage(grammar);
    const queries = new Map<string, Query>();
    return {
      query: (source) => remember(queries, source, () => new Query(grammar, source)),
      withTree(text, use) {
        const deadline = performance.now() + MAX_PARSE_MS;
        parser.reset();
        const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
        if (!tree) throw new Error("parsing it takes too long");
        try {
          return use(tree.rootNode);
        } finally {
          tree.delete();
        }
      },
    };
  });
