import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readVersionedFile, updateVersionedFile, type VersionedFile } from "../../../base/files/versioned-file.ts";
import { sha256 } from "../../../base/hash.ts";
import type { Repository } from "../../../git/repository.ts";
import { readWorkFile, replaceWorkFile } from "./work-file.ts";

/** Without `before`, the file is new. */
export type Rewrite = Readonly<{ file: string; before: Buffer | undefined; after: Buffer }>;

/** `before` is the whole file in Base64, and `after` the SHA-256 of what the fixes made of it. */
type Backup = Readonly<{ file: string; before: string; after: string; isNew?: boolean; runId?: string }>;

/** For each run of `quorum fix`, oldest first, the files that it changed. */
type Runs = readonly (readonly Backup[])[];

/** A refusal completes "Not restored, because ". */
export type UndoResult = Readonly<{ file: string; refusal?: string | undefined }>;

const RUNS_KEPT = 10;

const isBackup = (backup: Partial<Backup> | null): boolean =>
  [backup?.file, backup?.before, backup?.after].every((field) => typeof field === "string");

const fileOf = (repo: Repository): VersionedFile<Runs> => ({
  path: join(repo.gitDir, "quorum", "fix-history.json"),
  version: 1,
  holds: (data): data is Runs => Array.isArray(data) && data.every((run) => Array.isArray(run) && run.every(isBackup)),
});

/** With the `runId` of the last run, the rewrites become part of it. */
export async function recordFixes(repo: Repository, rewrites: readonly Rewrite[], runId?: string): Promise<void> {
  if (rewrites.length === 0) return;
  const run = rewrites.map(({ file, before, after }) => ({
    file,
    ...(!before && { isNew: true }),
    before: before?.toString("base64") ?? "",
    after: sha256(after),
    ...(runId && { runId }),
  }));
  await updateVersionedFile(fileOf(repo), (runs = []) => {
    const last = runs.at(-1) ?? [];
    const both = runId && last[0]?.runId === runId ? joined(last, run) : undefined;
    return both ? runs.with(-1, both) : [...runs, run].slice(-RUNS_KEPT);
  });
}

/** Two runs as one. Undefined if a file was edited between them: one undo would lose that edit. */
function joined(first: readonly Backup[], second: readonly Backup[]): Backup[] | undefined {
  const all = new Map(first.map((backup) => [backup.file, backup]));
  for (const backup of second) {
    const earlier = all.get(backup.file);
    if (earlier && earlier.after !== sha256(Buffer.from(backup.before, "base64"))) return undefined;
    all.set(backup.file, { ...(earlier ?? backup), after: backup.after });
  }
  return [...all.values()];
}

/** Takes back the last run. A file that is refused stays on record, so that a later try can restore it. */
export async function undoFixes(repo: Repository): Promise<UndoResult[]> {
  const run = (await readVersionedFile(fileOf(repo)))?.at(-1);
  if (!run) return [];
  const results: UndoResult[] = [];
  for (const backup of run) results.push({ file: backup.file, refusal: await restore(repo, backup) });
  const left = run.filter((_, at) => results[at]?.refusal);
  await updateVersionedFile(fileOf(repo), (runs = []) => {
    // Another `quorum fix` may have added its run meanwhile.
    const at = runs.findLastIndex((other) => isDeepStrictEqual(other, run));
    return at < 0 ? runs : runs.toSpliced(at, 1, ...(left.length > 0 ? [left] : []));
  });
  return results;
}

async function restore(repo: Repository, { file, before, after, isNew }: Backup): Promise<string | undefined> {
  if (isNew && !existsSync(join(repo.root, file))) return undefined;
  const now = await readWorkFile(repo, file);
  if ("refusal" in now) return now.refusal;
  const original = Buffer.from(before, "base64");
  if (now.bytes.equals(original)) return undefined;
  if (sha256(now.bytes) !== after)
    return "it was edited after the fix, and those edits would be lost. Take them back first, or take the fix out by hand";
  if (!isNew) return replaceWorkFile(repo, file, now.bytes, original);
  await rm(now.path);
  return undefined;
}
