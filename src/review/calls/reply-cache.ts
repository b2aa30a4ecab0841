import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../base/environment.ts";
import { quietly } from "../../base/errors.ts";
import { cacheHome } from "../../base/files/cache-home.ts";
import { sha256 } from "../../base/hash.ts";
import type { Lookup } from "./lookups.ts";

/** A reply, the look-ups that it rests on, and what its user must be told, such as that a backup wrote it. */
export type CachedReply = Readonly<{ text: string; lookups: readonly Lookup[]; notice?: string | undefined }>;

export type ReplyCache = Readonly<{
  get: (key: unknown) => CachedReply | undefined;
  set: (key: unknown, reply: CachedReply) => void;
  /** Drops the entries that were used longest ago, down to the bound. */
  prune: () => void;
}>;

const FOLDER = join("quorum", "replies-v1");
/** Part of each entry's name, so that entries of another format are never found, and leave with the pruning. */
const FORMAT = 3;
const MAX_BYTES = 50_000_000;
/** What a small file really takes on disk. */
const BLOCK_BYTES = 4096;

const NO_CACHE: ReplyCache = { get: () => undefined, set: () => {}, prune: () => {} };

/** A review works without its cache, so no trouble with the disk is an error. */
export function openReplyCache(env: Environment, enabled: boolean): ReplyCache {
  const base = cacheHome(env);
  if (!enabled || !base) return NO_CACHE;
  const folder = join(base, FOLDER);
  const nameOf = (key: unknown): string => sha256(JSON.stringify([FORMAT, key]));
  // An entry opens with its checksum, so a torn or damaged one is a miss.
  const entryOf = (name: string, reply: string): string => `${sha256(name + reply)}\n${reply}`;
  let hasGrown = false;

  function get(name: string): CachedReply | undefined {
    const entry = readFileSync(join(folder, name), "utf8");
    const reply = entry.slice(entry.indexOf("\n") + 1);
    quietly(() => utimesSync(join(folder, name), new Date(), new Date()));
    return entry === entryOf(name, reply) ? JSON.parse(reply) : undefined;
  }

  function set(name: string, reply: string): void {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, name), entryOf(name, reply), { mode: 0o600 });
    hasGrown = true;
  }

  function prune(): void {
    const entries = readdirSync(folder).map((name) => ({
      path: join(folder, name),
      stats: statSync(join(folder, name)),
    }));
    let room = MAX_BYTES;
    for (const { path, stats } of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      room -= Math.max(stats.size, BLOCK_BYTES);
      if (room < 0) rmSync(path, { force: true });
    }
  }

  return {
    get: (key) => quietly(() => get(nameOf(key))),
    set: (key, reply) => quietly(() => set(nameOf(key), JSON.stringify(reply))),
    prune: () => hasGrown && quietly(prune),
  };
}
