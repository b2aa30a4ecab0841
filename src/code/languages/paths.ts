import { posix } from "node:path";

/** The folder of a path in the repository; the root is the empty string. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const joinPath = (...parts: string[]): string => posix.join(".", ...parts).replace(/^\.\/?$|\/$/, "");

/** The folders around a path, nearest first, the root last. */
export const foldersAround = (path: string): string[] =>
  path === "" ? [] : [folderOf(path), ...foldersAround(folderOf(path))];

export const stemOf = (path: string): string => posix.basename(path).replace(/(?!^)\..*/, "");

/** Nearest first: by the number of folders that a path has in common with `from`. */
export function byNearness(from: string): (a: string, b: string) => number {
  const around = foldersAround(from);
  const distance = (path: string): number => around.findIndex((folder) => !folder || path.startsWith(`${folder}/`));
  return (a, b) => distance(a) - distance(b) || a.length - b.length;
}

/** Code that is kept as data, and may be broken on purpose. */
export const isFixture = (path: string): boolean =>
  /(^|\/)([\w-]*fixtures?_*|test-?data|_*snapshots_*|templates?|tests?\/cases|baselines)\//i.test(path);
