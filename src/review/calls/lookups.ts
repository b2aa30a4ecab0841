import { sha256 } from "../../base/hash.ts";
import type { TreeSearch } from "../../git/read-tree.ts";
import type { SharedTree } from "../../reviewers/reviewer.ts";

type Query =
  | Readonly<{ kind: "list"; folder?: string | undefined }>
  | Readonly<{ kind: "read" | "readBefore"; paths: readonly string[] }>
  | (Readonly<{ kind: "search" }> & TreeSearch)
  | Readonly<{ kind: "definitions"; name: string; path?: string | undefined }>
  | Readonly<{ kind: "callers"; file: string; name: string }>;

/** Something that a reviewer asked of the tree, and a digest of what it got. Finding nothing is a result too. */
export type Lookup = Readonly<{ query: Query; digest: string }>;

function run(tree: SharedTree, query: Query): Promise<Iterable<unknown>> {
  switch (query.kind) {
    case "list":
      return tree.list(query.folder);
    case "read":
    case "readBefore":
      return tree[query.kind](query.paths);
    case "search":
      return tree.search(query);
    case "definitions":
      return tree.definitions(query.name, query.path);
    case "callers":
      return tree.callers(query.file, query.name);
  }
}

const digestOf = (result: Promise<Iterable<unknown>>): Promise<string> =>
  result.then(
    (items) => sha256(JSON.stringify([...items])),
    () => "failed",
  );

/** A tree that notes what is asked of it. */
export function recordLookups(tree: SharedTree): Readonly<{ tree: SharedTree; lookups: () => Promise<Lookup[]> }> {
  const lookups = new Map<string, Promise<Lookup>>();
  function noted<Result extends Iterable<unknown>>(query: Query, result: Promise<Result>): Promise<Result> {
    lookups.set(
      JSON.stringify(query),
      digestOf(result).then((digest) => ({ query, digest })),
    );
    return result;
  }
  return {
    tree: {
      isWhole: tree.isWhole,
      list: (folder) => noted({ kind: "list", folder }, tree.list(folder)),
      read: (paths) => noted({ kind: "read", paths }, tree.read(paths)),
      readBefore: (paths) => noted({ kind: "readBefore", paths }, tree.readBefore(paths)),
      search: (search) => noted({ kind: "search", ...search }, tree.search(search)),
      definitions: (name, path) => noted({ kind: "definitions", name, path }, tree.definitions(name, path)),
      callers: (file, name) => noted({ kind: "callers", file, name }, tree.callers(file, name)),
    },
    lookups: () => Promise.all(lookups.values()),
  };
}

const digestsByTree = new WeakMap<SharedTree, Map<string, Promise<string>>>();

/** Makes a look-up on today's tree, once for all the replies that depend on it. */
export async function lookUp(tree: SharedTree, query: Query): Promise<Lookup> {
  const digests = digestsByTree.get(tree) ?? new Map<string, Promise<string>>();
  const key = JSON.stringify(query);
  const digest = digests.get(key) ?? digestOf(run(tree, query));
  digestsByTree.set(tree, digests.set(key, digest));
  return { query, digest: await digest };
}

/** Whether a reviewer would find the same again. */
export async function areUnchanged(tree: SharedTree, lookups: readonly Lookup[]): Promise<boolean> {
  for (const { query, digest } of lookups) {
    if ((await lookUp(tree, query)).digest !== digest) return false;
  }
  return true;
}
