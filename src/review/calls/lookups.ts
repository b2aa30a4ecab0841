import { remember } from "../../base/collections.ts";
import { sha256 } from "../../base/hash.ts";
import type { SharedTree } from "../../reviewers/reviewer.ts";

const METHODS = ["list", "read", "readBefore", "search", "definitions", "callers"] as const;

type Query = Readonly<{ method: (typeof METHODS)[number]; args: readonly unknown[] }>;

/** Something that a reviewer asked of the tree, and a digest of what it got. Finding nothing is a result too. */
export type Lookup = Readonly<{ query: Query; digest: string }>;

function run(tree: SharedTree, { method, args }: Query): Promise<Iterable<unknown>> {
  // The cache keeps a query as JSON, in which an argument that was left out reads as null.
  const given = args.map((arg) => arg ?? undefined);
  return Reflect.apply(tree[method], undefined, given);
}

const digestOf = (result: Promise<Iterable<unknown>>): Promise<string> =>
  result.then(
    (items) => sha256(JSON.stringify([...items])),
    () => "failed",
  );

/** A tree that notes what is asked of it. */
export function recordLookups(tree: SharedTree): Readonly<{ tree: SharedTree; lookups: () => Promise<Lookup[]> }> {
  const lookups = new Map<string, Promise<Lookup>>();
  function noted(query: Query): Promise<Iterable<unknown>> {
    const result = run(tree, query);
    const lookup = digestOf(result).then((digest) => ({ query, digest }));
    lookups.set(JSON.stringify(query), lookup);
    return result;
  }
  const noting = METHODS.map((method) => [method, (...args: unknown[]) => noted({ method, args })]);
  return { tree: { ...tree, ...Object.fromEntries(noting) }, lookups: () => Promise.all(lookups.values()) };
}

const digestsByTree = new WeakMap<SharedTree, Map<string, Promise<string>>>();

/** Makes a look-up on today's tree, once for all the replies that depend on it. */
export async function lookUp(tree: SharedTree, query: Query): Promise<Lookup> {
  const digests = remember(digestsByTree, tree, () => new Map());
  return { query, digest: await remember(digests, JSON.stringify(query), () => digestOf(run(tree, query))) };
}

/** Whether a reviewer would find the same again. */
export async function areUnchanged(tree: SharedTree, lookups: readonly Lookup[]): Promise<boolean> {
  for (const { query, digest } of lookups) {
    if ((await lookUp(tree, query)).digest !== digest) return false;
  }
  return true;
}
