import { randomBytes } from "node:crypto";
import { z } from "zod";
import { groupBy } from "../../../base/collections.ts";
import { DIGEST_LENGTH, digest } from "../../../finding/identity/digest.ts";
import type { Report } from "../../../finding/report.ts";
import type { ChangedFile } from "../../../git/change/changed-files.ts";
import { versionDigest } from "../../tracking/version-digest.ts";
import type { Instructions } from "./instructions.ts";

/** Which files were validly reviewed, by content, so that a rebase or a force push loses nothing. */
export const READ_FILES = z.object({
  /** New for each head, so that nobody can prepare two versions of a file with the same short hash. */
  salt: z.string(),
  /** Whether one hash stands for a group of files, as it must when they are too many. */
  isGrouped: z.boolean(),
  digests: z.string(),
  /** A hash of the models that read them. Without it, the hashes of the files hold neither a panel nor rules. */
  panel: z.string().optional(),
  /** The head that was last reviewed, unless a reviewer failed on it. Format 1 may lack it. */
  head: z.string().optional(),
  /** Files that the line limit cut: by the hash of each, how many of its changed lines were read. */
  started: z.record(z.string(), z.int().nonnegative()).optional(),
});
export type ReadFiles = Readonly<z.infer<typeof READ_FILES>>;

const MOST_DIGESTS = 2000;

export const newSalt = (): string => randomBytes(9).toString("base64");

function groupsOf(files: readonly ChangedFile[], isGrouped: boolean): ChangedFile[][] {
  const groupOf = ({ path }: ChangedFile): number => Buffer.from(digest(path), "base64").readUInt32BE() % MOST_DIGESTS;
  return isGrouped ? [...groupBy(files, groupOf).values()] : files.map((file) => [file]);
}

function readDigest(files: readonly ChangedFile[], salt: string, { prompts, panel, rules }: Instructions): string {
  const more = panel === undefined ? [] : [panel, ...files.map(({ path }) => rules.get(path) ?? "")];
  return versionDigest(files, salt, prompts, ...more);
}

export function recordRead(
  files: readonly ChangedFile[],
  { coverage: { reviewed, notReviewed }, pastLimit = [] }: Pick<Report, "coverage" | "pastLimit">,
  { salt, instructions }: Readonly<{ salt: string; instructions: Instructions }>,
): ReadFiles {
  const isGrouped = reviewed.length > MOST_DIGESTS;
  // A lock file must not keep its whole group unread.
  const needNoReview = isGrouped ? notReviewed.filter((entry) => entry.byDesign).map((entry) => entry.file) : [];
  const done = new Set([...reviewed, ...needNoReview]);
  const groups = groupsOf(files, isGrouped).filter((group) => group.every(({ path }) => done.has(path)));
  const partlyRead = new Map(pastLimit.map(({ file, linesRead }) => [file, linesRead]));
  const started = files.flatMap((file) => {
    const lines = partlyRead.get(file.path);
    return lines ? [[readDigest([file], salt, instructions), lines] as const] : [];
  });
  const digests = groups.map((group) => readDigest(group, salt, instructions)).join("");
  return {
    salt,
    isGrouped,
    digests,
    panel: instructions.panel,
    ...(started.length > 0 && { started: Object.fromEntries(started) }),
  };
}

/** The files that are unchanged since they were read, and how many lines were read of those that the line limit cut. */
export function findRead(
  files: readonly ChangedFile[],
  read: ReadFiles | undefined,
  now: Instructions,
): { alreadyReviewed: Set<string>; linesRead: Map<string, number> } {
  if (!read) return { alreadyReviewed: new Set(), linesRead: new Map() };
  const instructions = read.panel === undefined ? { ...now, panel: undefined } : now;
  const known = new Set(read.digests.match(new RegExp(`.{${DIGEST_LENGTH}}`, "g")));
  const groups = groupsOf(files, read.isGrouped).filter((group) =>
    known.has(readDigest(group, read.salt, instructions)),
  );
  const started = files.flatMap((file) => {
    const lines = read.started?.[readDigest([file], read.salt, instructions)];
    return lines ? [[file.path, lines] as const] : [];
  });
  return { alreadyReviewed: new Set(groups.flat().map(({ path }) => path)), linesRead: new Map(started) };
}
