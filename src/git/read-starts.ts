import { type ChangedFile, versionsOf } from "./change/changed-files.ts";
import { type BinaryFile, contentOf, type FileContent } from "./change/file-diff.ts";
import { SUBMODULE_MODE } from "./read-tree.ts";
import type { Repository } from "./repository.ts";
import { streamStarts } from "./stream-blobs.ts";

/** One by one, each file with only the start of its versions, which is enough to tell its kind. */
export async function* readStarts(
  repo: Repository,
  files: readonly ChangedFile[],
): AsyncGenerator<FileContent | BinaryFile> {
  const hasBlob = (version: ChangedFile["before"]): boolean => version !== undefined && version.mode !== SUBMODULE_MODE;
  const starts = streamStarts(repo, files.flatMap(versionsOf).filter(hasBlob));
  const next = async (version: ChangedFile["before"]): Promise<Buffer | undefined> =>
    hasBlob(version) ? (await starts.next()).value : undefined;
  try {
    for (const file of files) yield contentOf(file, await next(file.before), await next(file.after));
  } finally {
    await starts.return(undefined);
  }
}
