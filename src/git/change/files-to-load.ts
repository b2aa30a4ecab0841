import { sum } from "../../base/collections.ts";
import { type ChangedFile, versionsOf } from "./changed-files.ts";
import { LOADING_LIMITS, MAX_FILE_BYTES, MAX_LOADED_FILE_BYTES, setAside } from "./limits.ts";

/** `part` is the folder or file that took the change past its limit. There is none if the file itself is too large. */
export type UnloadedFile = ChangedFile & Readonly<{ part: string | undefined }>;

/** How much of the memory may go to files that are worth a review only if most of them is embedded data. */
const ROOM_FOR_LARGE_FILES = 60_000_000;

const sizeOf = (file: ChangedFile): number => Math.max(...versionsOf(file).map(({ size }) => size));

/** The files that fit in memory, and the others. */
export function chooseFilesToLoad(
  files: readonly ChangedFile[],
  force: boolean,
): { loaded: ChangedFile[]; unloaded: UnloadedFile[] } {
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
  return {
    loaded: files.filter(isLoaded),
    unloaded: files.filter((file) => !isLoaded(file)).map((file) => ({ ...file, part: parts.get(file.path) })),
  };
}
