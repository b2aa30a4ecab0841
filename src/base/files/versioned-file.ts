import { access, constants, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { messageOf, QuorumError } from "../errors.ts";
import { parseJson } from "../text/json.ts";
import { readTextFile } from "./text-file.ts";

/** A JSON file that Quorum keeps for itself, as `{version, data}`. */
export type VersionedFile<T> = Readonly<{ path: string; version: number; holds: (data: unknown) => data is T }>;

/** Undefined if there is no such file. Throws a `QuorumError` if it is damaged, or from a newer Quorum. */
export async function readVersionedFile<T>({ path, version, holds }: VersionedFile<T>): Promise<T | undefined> {
  const text = await readTextFile(path);
  if (text === undefined) return undefined;
  const stored: { version?: unknown; data?: unknown } | undefined = parseJson(text);
  if (typeof stored?.version === "number" && stored.version > version) {
    throw new QuorumError(
      `${path} has format version ${stored.version}, and this Quorum reads version ${version}.`,
      "Update Quorum.",
    );
  }
  if (stored?.version === version && holds(stored.data)) return stored.data;
  throw new QuorumError(`${path} is damaged.`, "Mend it, or delete it to start afresh.");
}

/** Replaces the file at once, whatever it held. For data that must not be lost, use `updateVersionedFile`. */
export async function writeVersionedFile<T>(
  { path, version }: Omit<VersionedFile<T>, "holds">,
  data: T,
): Promise<void> {
  const { default: writeAtomically } = await import("write-file-atomic");
  await inFolderOf(path, () => writeAtomically(path, `${JSON.stringify({ version, data }, null, 2)}\n`));
}

/** Reads, changes and writes under a lock, so that two processes lose nothing. An unreadable file is left as it is. */
export function updateVersionedFile<T>(file: VersionedFile<T>, change: (data: T | undefined) => T): Promise<T> {
  return withLock(file.path, async () => {
    const data = change(await readVersionedFile(file));
    await writeVersionedFile(file, data);
    return data;
  });
}

/** One process at a time for each `path`, which need not exist. */
export async function withLock<T>(path: string, use: () => Promise<T>): Promise<T> {
  const { lock } = await import("proper-lockfile");
  // The retries outlast the lock of a process that was killed.
  const retries = { retries: 200, minTimeout: 20, maxTimeout: 100, randomize: true };
  const unlock = await inFolderOf(path, () => lock(path, { realpath: false, retries }));
  try {
    return await use();
  } finally {
    await unlock();
  }
}

async function inFolderOf<T>(path: string, write: () => Promise<T>): Promise<T> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
    return await write();
  } catch (error) {
    throw new QuorumError(`Cannot write ${path}: ${messageOf(error)}.`, "Make its folder writable.");
  }
}
