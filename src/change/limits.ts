import { groupBy, sum } from "../collections.ts";
import { QuorumError } from "../errors.ts";
import { formatNumber } from "../text.ts";

export const MAX_FILE_BYTES = 1_000_000;
const MAX_CHANGE_FILES = 20_000;
const MAX_CHANGE_BYTES = 200_000_000;

type SizedFile = Readonly<{ path: string; size: number }>;

export const isPastLimits = (files: readonly SizedFile[]): boolean =>
  files.length > MAX_CHANGE_FILES || sum(files.map((file) => file.size)) > MAX_CHANGE_BYTES;

export function refuseTooManyFiles(paths: readonly string[]): void {
  if (paths.length <= MAX_CHANGE_FILES) return;
  const files = paths.map((path) => ({ path, size: 1 }));
  throw tooLarge(`${formatNumber(paths.length)} files`, `${formatNumber(MAX_CHANGE_FILES)} files`, files);
}

export function refuseTooManyBytes(files: readonly SizedFile[]): void {
  const total = sum(files.map((file) => file.size));
  if (total > MAX_CHANGE_BYTES) throw tooLarge(`${Math.ceil(total / 1e6)} MB`, `${MAX_CHANGE_BYTES / 1e6} MB`, files);
}

function tooLarge(amount: string, limit: string, files: readonly SizedFile[]): QuorumError {
  return new QuorumError(
    `This change holds ${amount}, past the limit of ${limit}. The largest part is ${heaviestPart(files, 1)}.`,
    "Add it to .gitignore if it does not belong in the repository, or name the paths to review.",
  );
}

/** The deepest folder, or the file, that still holds most of the weight. */
function heaviestPart(files: readonly SizedFile[], depth: number): string {
  const weigh = (group: readonly SizedFile[]): number => sum(group.map((file) => file.size));
  const partOf = (path: string, length: number): string => path.split("/").slice(0, length).join("/");
  const groups = [...groupBy(files, (file) => partOf(file.path, depth))];
  const [name, group] = groups.reduce((a, b) => (weigh(b[1]) > weigh(a[1]) ? b : a));
  if (depth > 1 && weigh(group) < weigh(files) * 0.9) return `${partOf(name, depth - 1)}/`;
  return group[0]?.path === name ? name : heaviestPart(group, depth + 1);
}
