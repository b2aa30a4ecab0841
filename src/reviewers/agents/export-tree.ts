import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createScratchFolder } from "../../base/files/scratch-folder.ts";
import { foldersAbove } from "../../git/attributes.ts";
import type { SharedTree } from "../reviewer.ts";

/** Settings, hooks, plugins and instructions that some agent would load by itself, in any folder. */
const AGENT_FILES = [
  /^\.(claude|codex|gemini|grok|opencode|ante|agents?|antigravity|cursor)(-plugin|rules|ignore|\.json)?$/,
  /^(agents?|claude|gemini|grok)(\.local|\.override)?\.md$/,
  /^(\.mcp|\.lsp|opencode)\.jsonc?$/,
  /^\.(env|env\.local|envrc|ignore|rgignore|git)$/,
];
/** What the runtime or version manager that starts an agent would obey in its working folder. */
const LAUNCHER_FILES =
  /^(bunfig\.toml|\.tool-versions|\.node-version|\.nvmrc|\.?mise(\.[\w.]+)?\.toml|\.(config\/)?mise[./].*)$/;

/** An export takes time for each file, and a review reads few. Past these, the files nearest the change go in. */
const MAX_FILES = 5000;
const MAX_CHARACTERS = 50_000_000;
const FILES_AT_ONCE = 500;

function mayExport(path: string): boolean {
  // Other systems ignore letter case, and Windows also a name's last dots and spaces.
  const names = path
    .toLowerCase()
    .split(/[\\/]/)
    .map((name) => name.replace(/[. ]+$/, ""));
  const isBarred = (name: string): boolean => name === "" || AGENT_FILES.some((pattern) => pattern.test(name));
  return !names.some(isBarred) && !LAUNCHER_FILES.test(names.join("/"));
}

function nearestFirst(paths: readonly string[], prompt: string): string[] {
  const words = new Set(prompt.match(/[^\s"'`:]+/g));
  const near = new Set(paths.filter((path) => words.has(path)).flatMap((path) => [path, ...foldersAbove(path)]));
  return paths
    .map((path) => ({ path, nearness: [path, ...foldersAbove(path)].filter((part) => near.has(part)).length }))
    .sort((a, b) => b.nearness - a.nearness)
    .map(({ path }) => path);
}

function writeFile(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    // Git can hold names that this file system cannot, or cannot tell apart.
    if (!/^E(EXIST|NOTDIR|NOENT|INVAL|ILSEQ|NAMETOOLONG)$/.test((error as NodeJS.ErrnoException).code ?? ""))
      throw error;
  }
}

/** Resolves to whether every file went in. */
async function fill(folder: string, tree: SharedTree, prompt: string, isWanted: () => boolean): Promise<boolean> {
  const isWhole = await tree.isWhole();
  const paths = nearestFirst((await tree.list()).filter(mayExport), prompt);
  let characters = 0;
  for (let start = 0; start < paths.length; start += FILES_AT_ONCE) {
    if (start >= MAX_FILES || characters > MAX_CHARACTERS) return false;
    const texts = await tree.read(paths.slice(start, start + FILES_AT_ONCE));
    if (!isWanted()) return false;
    for (const [path, text] of texts) {
      writeFile(join(folder, path), text);
      characters += text.length;
    }
  }
  return isWhole;
}

export type Export = Readonly<{ path: string; isWhole: Promise<boolean>; release: () => void }>;

const exports = new WeakMap<SharedTree, Export & { users: Set<symbol> }>();

/** The tree as plain files, written once for all calls and agents. The last to release it removes it. */
export function borrowExport(tree: SharedTree, prompt: string): Export {
  const shared = exports.get(tree) ?? createExport(tree, prompt);
  const user = Symbol();
  shared.users.add(user);
  return { ...shared, release: () => shared.users.delete(user) && shared.users.size === 0 && shared.release() };
}

function createExport(tree: SharedTree, prompt: string): Export & { users: Set<symbol> } {
  const folder = createScratchFolder("export");
  const path = realpathSync.native(folder.path);
  const users = new Set<symbol>();
  function release(): void {
    exports.delete(tree);
    folder.remove();
  }
  const created = { path, users, release, isWhole: fill(path, tree, prompt, () => users.size > 0) };
  exports.set(tree, created);
  return created;
}
