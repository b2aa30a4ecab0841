import { type ChangedFile, versionsOf } from "../../change/changed-files.ts";
import { type BinaryFile, contentOf, type FileContent } from "../../change/file-diff.ts";
import { LOADING_LIMITS, MAX_FILE_BYTES, MAX_LOADED_FILE_BYTES, setAside } from "../../change/limits.ts";
import { SUBMODULE_MODE } from "../../change/read-tree.ts";
import type { Repository } from "../../change/repository.ts";
import { streamStarts } from "../../change/stream-blobs.ts";
import { sum } from "../../collections.ts";

/** How much of the memory may go to files that are worth a review only if most of them is embedded data. */
const ROOM_FOR_LARGE_FILES = 60_000_000;

const sizeOf = (file: ChangedFile): number => Math.max(...versionsOf(file).map(({ size }) => size));

/** The files that fit in memory, the others, and for each that went past the change's limit the part to blame. */
export function chooseFilesToLoad(
  files: readonly ChangedFile[],
  force: boolean,
): { loaded: ChangedFile[]; unloaded: ChangedFile[]; parts: Map<string, string> } {
  let room = force ? LOADING_LIMITS.bytes : ROOM_FOR_LARGE_FILES;
  const fitting = new Set(files.filter((file) => sizeOf(file) <= MAX_FILE_BYTES));
  for (const file of files.filter((file) => !fitting.has(file)).sort((a, b) => sizeOf(a) - sizeOf(b))) {
    room -= sum(versionsOf(file).map(({ size }) => size));
    if (room >= 0 && sizeOf(file) <= MAX_LOADED_FILE_BYTES) fitting.add(file);
  }
  const parts = setAside(
    LOADING_LIMITS,
    [...fitting].map((file) => ({ path: file.path, size: sizeOf(file) })),
  );
  const isLoaded = (file: ChangedFile): boolean => fitting.has(file) && !parts.has(file.path);
  return { loaded: files.filter(isLoaded), unloaded: files.filter((file) => !isLoaded(file)), parts };
}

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
