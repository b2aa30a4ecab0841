import { unique } from "../../base/collections.ts";
import { gitFields } from "../git.ts";
import { fetchBlobs } from "../partial-clone.ts";
import { readBlobSizes, SUBMODULE_MODE } from "../read-tree.ts";
import type { Repository } from "../repository.ts";
import { isPast, LOADING_LIMITS } from "./limits.ts";

export type FileVersion = Readonly<{ path: string; mode: string; blob: string; size: number }>;

/** An added file has no `before`, a deleted one no `after`; a renamed one has two paths. */
export type ChangedFile = Readonly<{
  /** The new path, or the last one of a deleted file. */
  path: string;
  before: FileVersion | undefined;
  after: FileVersion | undefined;
}>;

export const versionsOf = (file: ChangedFile): FileVersion[] =>
  [file.before, file.after].filter((version) => version !== undefined);

export async function listChangedFiles(
  repo: Repository,
  before: string,
  after: string,
  pathspecs: readonly string[] = [],
): Promise<ChangedFile[]> {
  const compare = async (...flags: string[]): Promise<ChangedFile[]> => {
    const args = ["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules=none", ...flags];
    return parseRawDiff(await gitFields(repo, [...args, before, after, "--", ...pathspecs]));
  };
  const plain = await compare("--no-renames");
  const blobs = plain.flatMap(versionsOf).filter((version) => version.mode !== SUBMODULE_MODE);
  const ids = unique(blobs.map((version) => version.blob));
  await fetchBlobs(repo, ids);
  const sizes = await readBlobSizes(repo, ids);
  const sizeOf = (version?: FileVersion): number => sizes.get(version?.blob ?? "") ?? 0;
  const weights = plain.map(({ path, before, after }) => ({ path, size: sizeOf(after ?? before) }));
  // Looking for similar files reads their contents; looking for equal ones does not.
  const similarity = isPast(LOADING_LIMITS, weights) ? "100%" : "50%";

  const mayHaveRenames = plain.some((file) => !file.before) && plain.some((file) => !file.after);
  const files = mayHaveRenames ? await compare(`--find-renames=${similarity}`, "-l1000") : plain;
  const sized = (version?: FileVersion): FileVersion | undefined => version && { ...version, size: sizeOf(version) };
  return files.map(({ path, before, after }) => ({ path, before: sized(before), after: sized(after) }));
}

function parseRawDiff(fields: readonly string[]): ChangedFile[] {
  const files: ChangedFile[] = [];
  for (let index = 0; index < fields.length; ) {
    const [oldMode = "", newMode = "", oldBlob = "", newBlob = "", status = ""] = (fields[index++] ?? "")
      .slice(1)
      .split(" ");
    const oldPath = fields[index++] ?? "";
    const path = status.startsWith("R") ? (fields[index++] ?? "") : oldPath;
    files.push({
      path,
      before: status === "A" ? undefined : { path: oldPath, mode: oldMode, blob: oldBlob, size: 0 },
      after: status === "D" ? undefined : { path, mode: newMode, blob: newBlob, size: 0 },
    });
  }
  return files;
}
