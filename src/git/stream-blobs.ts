import { QuorumError } from "../base/errors.ts";
import type { FileVersion } from "./change/changed-files.ts";
import { MAX_LOADED_FILE_BYTES } from "./change/limits.ts";
import { asInput, streamGit } from "./git.ts";
import type { Repository } from "./repository.ts";
import { withGitSettings } from "./scratch-index.ts";

/** A stretch of the blob at this index of the request. An empty blob has one, with no bytes. */
export type Piece = Readonly<{ index: number; bytes: Buffer; isFirst: boolean; isLast: boolean }>;

const PIECE_BYTES = 250_000;

/** Blobs of any size, in order and in pieces, from one process. Leaving the loop ends that process. */
export async function* streamBlobs(repo: Repository, blobs: readonly string[]): AsyncGenerator<Piece> {
  if (blobs.length === 0) return;
  // Below this threshold git itself would hold a packed blob in memory.
  const frugal = withGitSettings(repo, { "core.bigFileThreshold": "8m" });
  const cut = pieceCutter(blobs);
  for await (const chunk of streamGit(frugal, ["cat-file", "--batch=%(objectsize)", "--buffer"], asInput(blobs))) {
    yield* cut(chunk);
  }
}

/** Takes git's output as it comes. For each blob that is a line with its size, its bytes, and a line break. */
function pieceCutter(blobs: readonly string[]): (chunk: Buffer) => Generator<Piece> {
  let pending: Buffer = Buffer.alloc(0);
  let [index, size, left] = [0, 0, 0];
  let isInBlob = false;
  function readSize(): boolean {
    const end = pending.indexOf("\n");
    if (end < 0) return false;
    size = left = Number(pending.toString("latin1", 0, end));
    if (Number.isNaN(size)) throw new QuorumError(`Git lacks the object ${blobs[index]}.`, "Run `git fsck`.");
    pending = pending.subarray(end + 1);
    isInBlob = true;
    return true;
  }
  return function* (chunk) {
    pending = Buffer.concat([pending, chunk]);
    while (isInBlob || readSize()) {
      const length = Math.min(left, PIECE_BYTES);
      const isLast = length === left;
      const consumed = length + Number(isLast);
      if (pending.length < consumed) return;
      yield { index, bytes: pending.subarray(0, length), isFirst: left === size, isLast };
      pending = pending.subarray(consumed);
      left -= length;
      if (isLast) [isInBlob, index] = [false, index + 1];
    }
  };
}

/** The first piece of each version, in order. Git is stopped after that of a huge one. */
export async function* streamStarts(repo: Repository, versions: readonly FileVersion[]): AsyncGenerator<Buffer> {
  for (let rest = versions; rest.length > 0; ) {
    const count = rest.findIndex(({ size }) => size > MAX_LOADED_FILE_BYTES) + 1 || rest.length;
    const blobs = rest.slice(0, count).map(({ blob }) => blob);
    for await (const { index, bytes, isFirst } of streamBlobs(repo, blobs)) {
      if (isFirst) yield bytes;
      if (index === count - 1) break;
    }
    rest = rest.slice(count);
  }
}
