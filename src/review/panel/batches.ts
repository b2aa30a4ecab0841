import { createHash } from "node:crypto";
import { sum } from "../../base/collections.ts";
import type { LineRange } from "../../base/text/enclosing.ts";
import { changedLinesOf, type Edit, type FileDiff } from "../../git/change/file-diff.ts";
import { estimateTokens } from "../../reviewers/reviewer.ts";
import { splitEdits } from "../select/split-edits.ts";
import { describeDiff, hunkRanges, renderLines } from "../source/hunks.ts";

/** A file's diff, or some of its edits, as it goes into a prompt. `rank` is its place by risk, 0 first. */
export type Piece = Readonly<{
  diff: FileDiff;
  edits: readonly Edit[];
  ranges: readonly LineRange[];
  text: string;
  rank: number;
}>;
export type Batch = readonly Piece[];

/** A piece of fewer changed lines is not worth cutting. */
const SMALLEST_PIECE = 16;

export const tokensIn = (batch: Batch): number => sum(batch.map((piece) => estimateTokens(piece.text)));
export const rankOf = (batch: Batch): number => Math.min(...batch.map((piece) => piece.rank));

function pieceOf(diff: FileDiff, rank: number, edits: readonly Edit[], narrow = false): Piece {
  const ranges = hunkRanges(diff, edits, narrow);
  return { diff, rank, edits, ranges, text: `${describeDiff(diff)}\n${renderLines({ ...diff, edits }, ranges)}` };
}

export const piecesOf = (riskiestFirst: readonly FileDiff[]): Piece[] =>
  riskiestFirst.map((diff, rank) => pieceOf(diff, rank, diff.edits));

/** Sorts a test beside the file that it tests. */
const relatedKey = (path: string): string =>
  path
    .replace(/(^|\/)(src|lib|main|tests?|__tests__|spec)(?=\/)/g, "")
    .replace(/^\/|test_|[._-](test|spec)(?=\.)/g, "");

export const relatedTogether = (pieces: readonly Piece[]): Piece[] =>
  pieces.toSorted((a, b) => (relatedKey(a.diff.path) < relatedKey(b.diff.path) ? -1 : 1));

/** Batches of at most `tokens`, as far as pieces can be cut, the one with the riskiest file first. */
export function packBatches(pieces: Batch, tokens: number): Batch[] {
  const pack = (batch: Batch): Batch[] => (tokensIn(batch) > tokens && splitBatch(batch)?.flatMap(pack)) || [batch];
  return pieces.length === 0 ? [] : pack(pieces).sort((a, b) => rankOf(a) - rankOf(b));
}

/**
 * Smaller batches, or undefined if there are none. Where it cuts depends on names and not on sizes, so that an edit
 * to one file leaves the other batches, and their cached replies, as they were.
 */
export function splitBatch(batch: Batch): Batch[] | undefined {
  const [only] = batch;
  if (only && batch.length === 1) return splitPiece(only)?.map((piece) => [piece]);
  const [from, to] = [Math.ceil(batch.length / 3), Math.floor((batch.length * 2) / 3)];
  const cuts = Array.from({ length: to - from + 1 }, (_, index) => from + index).map((at) => {
    const [left = "", right = ""] = [batch[at - 1], batch[at]].map((piece) => relatedKey(piece?.diff.path ?? ""));
    return {
      at,
      closeness: sharedParts(left, right) + createHash("sha256").update(right).digest().readUInt16BE() / 65_536,
    };
  });
  const { at } = cuts.reduce((best, cut) => (cut.closeness < best.closeness ? cut : best));
  return [batch.slice(0, at), batch.slice(at)];
}

function sharedParts(left: string, right: string): number {
  const parts = right.split("/");
  const differs = left.split("/").findIndex((part, index) => part !== parts[index]);
  return differs < 0 ? parts.length : differs;
}

function splitPiece(piece: Piece): Piece[] | undefined {
  const { diff, edits, rank } = piece;
  const lines = changedLinesOf(edits);
  if (edits.length === 1 && lines < SMALLEST_PIECE) {
    const narrow = pieceOf(diff, rank, edits, true);
    return narrow.text.length < piece.text.length ? [narrow] : undefined;
  }
  const half = Math.floor(edits.length / 2);
  const halves = half > 0 ? [edits.slice(0, half), edits.slice(half)] : splitEdits(edits, Math.floor(lines / 2));
  return halves.map((part) => pieceOf(diff, rank, part));
}
