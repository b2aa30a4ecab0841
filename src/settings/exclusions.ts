import { isAbsolute } from "node:path";
import type { Repository } from "../git/repository.ts";
import type { Layer, Trust } from "./layers.ts";
import { pathInRepository } from "./repository-files.ts";

/** What one source excludes. Lists add up: a `!pattern` takes back only what its own list excludes. */
export type Exclusion = Readonly<{
  source: string;
  trust: Trust;
  key: "exclude" | "excludePaths";
  patterns: readonly string[];
  /** The folder that the patterns start at and are limited to, if not the root. */
  folder?: string | undefined;
  /**
   * The change's base does not have this list. Its files go to no model, but they count as unread and get the
   * built-in checks, so that no change passes by excluding itself.
   */
  isNew: boolean;
  /** It is new because the default branch has gained it since this branch left. */
  isGained?: boolean;
}>;

const EXCLUDING_PATHSPEC = /^:(\/*[!^]|\([^)]*\bexclude\b)/;
const EVERYTHING = /^(\.\/?|:\/|\*)$/;

const listIn = (layer: Layer, key: Exclusion["key"]): readonly string[] =>
  (layer.values.get(key) as readonly string[] | undefined) ?? [];

/** As for git, a pathspec that excludes nothing names the only files that count. */
function limitsOf(layer: Layer): readonly string[] {
  const named = listIn(layer, "excludePaths").filter((pathspec) => !EXCLUDING_PATHSPEC.test(pathspec));
  return named.some((pathspec) => EVERYTHING.test(pathspec)) ? [] : named;
}

export const limitNotices = (layer: Layer): string[] =>
  limitsOf(layer).map(
    (pathspec) =>
      `\`${pathspec}\` in \`exclude-paths\` limits the review to it. To exclude it, write \`:!${pathspec}\`.`,
  );

export function exclusionsOf(layer: Layer): Exclusion[] {
  const limits = limitsOf(layer).map((pathspec) => (pathspec.startsWith(":") ? `!${pathspec}` : `!:(top)${pathspec}`));
  const pathspecs = [
    ...(limits.length > 0 ? ["**", ...limits] : []),
    ...listIn(layer, "excludePaths").filter((pathspec) => EXCLUDING_PATHSPEC.test(pathspec)),
  ];
  const { source, trust, folder } = layer;
  const lists: Exclusion[] = [
    { source, trust, folder, key: "exclude", patterns: listIn(layer, "exclude"), isNew: false },
    { source, trust, key: "excludePaths", patterns: pathspecs, isNew: false },
  ];
  return lists.filter(({ patterns }) => patterns.length > 0);
}

/** Patterns start at the root, but a shell completes a path from the current folder, or in full. Both readings hold. */
export function withTypedPaths(exclusion: Exclusion, repo: Repository, folder: string): Exclusion {
  if (exclusion.folder) return exclusion;
  const readingsOf = (pattern: string): string[] => {
    const [, sign = "", path = ""] = /^(!?)(.*)$/s.exec(pattern) ?? [];
    const isTyped = isAbsolute(path) || (folder !== "" && /^(?!:|\*\*).*[\\/]./.test(path));
    const inside = isTyped && pathInRepository(repo, isAbsolute(path) ? path : folder + path);
    return inside ? [pattern, `${sign}/${inside}`] : [pattern];
  };
  return { ...exclusion, patterns: exclusion.patterns.flatMap(readingsOf) };
}
