import { randomBytes } from "node:crypto";
import { z } from "zod";
import { groupBy } from "../../../base/collections.ts";
import { DIGEST_LENGTH, digest } from "../../../finding/identity/digest.ts";
import type { Report } from "../../../finding/report.ts";
import type { ChangedFile } from "../../../git/change/changed-files.ts";

/** Which files were validly reviewed, by content. No commit is named, so a rebase or a force push loses nothing. */
export const READ_FILES = z.object({
  /** New for each head, so that nobody can prepare two versions of a file with the same short hash. */
  salt: z.string(),
  /** Whether one hash stands for a group of files, as it must when they are too many. */
  isGrouped: z.boolean(),
  digests: z.string(),
  /** Files that the line limit cut: by the hash of each, how many of its changed lines were read. */
  started: z.record(z.string(), z.int().nonnegative()).optional(),
});
export type ReadFiles = Readonly<z.infer<typeof READ_FILES>>;

const MOST_DIGESTS = 2000;

export const newSalt = (): string => randomBytes(9).toString("base64");

export const versionDigest = (files: readonly ChangedFile[], ...more: readonly string[]): string =>
  digest(
    more,
    files.map(({ path, before, after }) => [path, before?.blob, after?.blob]),
  );

function unitsOf(files: readonly ChangedFile[], isGrouped: boolean): ChangedFile[][] {
  const groupOf = ({ path }: ChangedFile): number => Buffer.from(digest(path), "base64").readUInt32BE() % MOST_DIGESTS;
  return isGrouped ? [...groupBy(files, groupOf).values()] : files.map((file) => [file]);
}

/** `terms` stands for what the reviewers were asked. Under other terms no file counts as read. */
export function recordRead(
  files: readonly ChangedFile[],
  { coverage: { reviewed, notReviewed }, pastLimit = [] }: Pick<Report, "coverage" | "pastLimit">,
  { salt, terms }: Readonly<{ salt: string; terms: string }>,
): ReadFiles {
  const isGrouped = reviewed.length > MOST_DIGESTS;
  // A lock file must not keep its whole group unread.
  const needNone = isGrouped ? notReviewed.filter((entry) => entry.byDesign).map((entry) => entry.file) : [];
  const done = new Set([...reviewed, ...needNone]);
  const units = unitsOf(files, isGrouped).filter((unit) => unit.every(({ path }) => done.has(path)));
  const started = pastLimit.flatMap(({ file, linesRead }) =>
    linesRead > 0
      ? [
          [
            versionDigest(
              files.filter(({ path }) => path === file),
              salt,
              terms,
            ),
            linesRead,
          ] as const,
        ]
      : [],
  );
  const digests = units.map((unit) => versionDigest(unit, salt, terms)).join("");
  return { salt, isGrouped, digests, ...(started.length > 0 && { started: Object.fromEntries(started) }) };
}

export function findRead(files: readonly ChangedFile[], read: ReadFiles | undefined, terms: string): Set<string> {
  if (!read) return new Set();
  const known = new Set(read.digests.match(new RegExp(`.{${DIGEST_LENGTH}}`, "g")));
  const units = unitsOf(files, read.isGrouped).filter((unit) => known.has(versionDigest(unit, read.salt, terms)));
  return new Set(units.flat().map(({ path }) => path));
}

/** How many changed lines were read of each file that is unchanged since the line limit cut it. */
export function findStarted(
  files: readonly ChangedFile[],
  read: ReadFiles | undefined,
  terms: string,
): Map<string, number> {
  if (!read?.started) return new Map();
  const { started, salt } = read;
  return new Map(
    files.flatMap((file) => {
      const lines = started[versionDigest([file], salt, terms)];
      return lines ? [[file.path, lines] as const] : [];
    }),
  );
}
