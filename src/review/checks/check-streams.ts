import { createMasker } from "../../base/secrets/masker.ts";
import { countIn, decoderFor } from "../../base/text/text.ts";
import type { NotReviewed } from "../../finding/report.ts";
import type { ChangedFile } from "../../git/change/changed-files.ts";
import { isBinary } from "../../git/change/file-diff.ts";
import { SUBMODULE_MODE } from "../../git/read-tree.ts";
import type { Repository } from "../../git/repository.ts";
import { streamBlobs } from "../../git/stream-blobs.ts";
import { unread } from "../select/leave-out.ts";
import { type CheckHit, scanAddedLines } from "./checks.ts";

// The built-in checks for files that have no diff: binaries, and those too large or too many to hold in memory.

/** The answer must come long before an agent gives up on its hook. */
const SECONDS = 30;
/** Each window repeats this much of the last one, which is more than the longest secret. */
const OVERLAP = 20_000;
const MOST_HITS_IN_A_FILE = 100;

/** A stretch of the text of the blob at `index`, and the number of the line in which it starts. */
type Window = Readonly<{ index: number; text: string; firstLine: number; isBinary: boolean; isLast: boolean }>;

async function* windowsOf(repo: Repository, blobs: readonly string[]): AsyncGenerator<Window> {
  let file = { decoder: decoderFor(new Uint8Array()), isBinary: false, firstLine: 1, carried: "" };
  for await (const { index, bytes, isFirst, isLast } of streamBlobs(repo, blobs)) {
    if (isFirst) file = { decoder: decoderFor(bytes), isBinary: isBinary(bytes), firstLine: 1, carried: "" };
    const text =
      file.carried + (file.isBinary ? bytes.toString("latin1") : file.decoder.decode(bytes, { stream: !isLast }));
    yield { index, text, firstLine: file.firstLine, isBinary: file.isBinary, isLast };
    const latest = Math.max(0, text.length - OVERLAP);
    const lineStart = text.lastIndexOf("\n", latest) + 1;
    const cut = latest - lineStart < OVERLAP ? lineStart : latest;
    file.firstLine += countIn(text.slice(0, cut), "\n");
    file.carried = text.slice(cut);
  }
}

/** Like `strings`: the readable runs of a binary, each with its offset. Compressed data has almost none. */
const readableRuns = (text: string): RegExpExecArray[] => [...text.matchAll(/[\t\n\r -~]{20,}/g)];

async function hitsIn(file: ChangedFile, { text, firstLine, isBinary }: Window): Promise<CheckHit[]> {
  const readable = isBinary ? readableRuns(text).join("\n") : text;
  if (readable === "") return [];
  const newLines = readable.split(/\r?\n/);
  const edits = [{ oldStart: 1, oldCount: 0, newStart: 1, newCount: newLines.length }];
  // The review's own masker would remember every value of a file that no model gets.
  const hits = await scanAddedLines(
    [{ ...file, oldLines: [], newLines, markedEncodings: [], edits }],
    createMasker({}),
  );
  return hits.flatMap((hit) => {
    const line = hit.line ?? 1;
    const evidence = hit.evidence ?? newLines[line - 1] ?? "";
    if (!isBinary) return { ...hit, evidence, line: firstLine + line - 1 };
    const above = text.slice(0, Math.max(0, text.indexOf(evidence)));
    return hit.category.endsWith("secret") ? { ...hit, line: firstLine + countIn(above, "\n") } : [];
  });
}

/** Those whose text the old version does not hold. */
async function newOnly(
  repo: Repository,
  { before }: ChangedFile,
  hits: CheckHit[],
  isLate: () => boolean,
): Promise<CheckHit[]> {
  if (!before || before.mode === SUBMODULE_MODE || hits.length === 0) return hits;
  let fresh = hits;
  for await (const { text } of windowsOf(repo, [before.blob])) {
    const plain = text.replaceAll("\r\n", "\n");
    fresh = fresh.filter(({ evidence = "" }) => !plain.includes(evidence.replaceAll("\r\n", "\n")));
    if (fresh.length === 0) break;
    // They may all be old, so none is proven. The file counts as unchecked.
    if (isLate()) return [];
  }
  return fresh;
}

/** Smallest first, with little memory. The files that the time did not reach are unread, whatever their kind. */
export async function checkStreams(
  repo: Repository,
  files: readonly ChangedFile[],
): Promise<{ hits: CheckHit[]; unchecked: NotReviewed[] }> {
  const deadline = performance.now() + SECONDS * 1000;
  const isLate = (): boolean => performance.now() > deadline;
  const queue = files.flatMap((file) => (file.after ? { file, ...file.after } : [])).sort((a, b) => a.size - b.size);
  const hits: CheckHit[][] = [];
  let done = 0;
  let found: CheckHit[] = [];
  for await (const window of windowsOf(
    repo,
    queue.map(({ blob }) => blob),
  )) {
    const file = queue[window.index]?.file as ChangedFile;
    if (file.before || found.length < MOST_HITS_IN_A_FILE) found = found.concat(await hitsIn(file, window));
    if (!window.isLast && !isLate()) continue;
    // Windows overlap, and the earlier of two may have seen only the start of a secret.
    const byLine = new Map((await newOnly(repo, file, found, isLate)).map((hit) => [hit.line, hit]));
    hits.push([...byLine.values()].slice(0, MOST_HITS_IN_A_FILE));
    if (isLate()) break;
    [done, found] = [done + 1, []];
  }
  const reason = `not checked for secrets within the limit of ${SECONDS} s`;
  return { hits: hits.flat(), unchecked: queue.slice(done).map(({ path }) => unread(path, reason)) };
}
