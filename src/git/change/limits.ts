import { groupBy, sum } from "../../base/collections.ts";
import { formatNumber } from "../../base/text/text.ts";

/** The most text of one file that a model or a parser gets. */
export const MAX_FILE_BYTES = 1_000_000;
/** A larger file is never held in memory. Below this, a notebook may be small once its plots are left out. */
export const MAX_LOADED_FILE_BYTES = 20_000_000;

export type Limits = Readonly<{ files: number; bytes: number }>;

/** How much of a change is held in memory and compared. The rest is only streamed past the built-in checks. */
export const LOADING_LIMITS: Limits = { files: 20_000, bytes: 200_000_000 };
/** How much work on disk is copied into a tree. */
export const HASHING_LIMITS: Limits = { files: 50_000, bytes: 500_000_000 };

/** A change that is still too large without this many folders has no single culprit. */
const MOST_PARTS_SET_ASIDE = 10;

type SizedFile = Readonly<{ path: string; size: number }>;

const bytesIn = (files: readonly SizedFile[]): number => sum(files.map((file) => file.size));

export const isPast = (limits: Limits, files: readonly SizedFile[]): boolean =>
  files.length > limits.files || bytesIn(files) > limits.bytes;

export const describeLimits = ({ files, bytes }: Limits): string => `${formatNumber(files)} files or ${bytes / 1e6} MB`;

/**
 * The files to do without, so that the others fit. The heaviest folder goes first, as it is usually one that someone
 * forgot to ignore. Each file maps to the folder that it went with, or else to its own path.
 */
export function setAside(limits: Limits, files: readonly SizedFile[]): Map<string, string> {
  const aside = new Map<string, string>();
  let kept = files;
  for (let round = 0; round < MOST_PARTS_SET_ASIDE && isPast(limits, kept); round++) {
    const part = heaviestPart(limits, kept);
    for (const { path } of kept) if (part.endsWith("/") ? path.startsWith(part) : path === part) aside.set(path, part);
    kept = kept.filter(({ path }) => !aside.has(path));
  }
  let bytes = 0;
  for (const [index, { path, size }] of kept.toSorted((a, b) => a.size - b.size).entries()) {
    bytes += size;
    if (index >= limits.files || bytes > limits.bytes) aside.set(path, path);
  }
  return aside;
}

/** The deepest folder, or the file, that still holds most of the weight. */
export function heaviestPart(limits: Limits, files: readonly SizedFile[], depth = 1): string {
  const weigh = (group: readonly SizedFile[]): number => group.length / limits.files + bytesIn(group) / limits.bytes;
  const partOf = (path: string, length: number): string => path.split("/").slice(0, length).join("/");
  const { name, group, weight } = [...groupBy(files, (file) => partOf(file.path, depth))]
    .map(([name, group]) => ({ name, group, weight: weigh(group) }))
    .reduce((a, b) => (b.weight > a.weight ? b : a));
  if (depth > 1 && weight < weigh(files) * 0.9) return `${partOf(name, depth - 1)}/`;
  return group[0]?.path === name ? name : heaviestPart(limits, group, depth + 1);
}
