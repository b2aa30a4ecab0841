import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../base/collections.ts";
import { withScratchFolder } from "../../base/files/scratch-folder.ts";
import { decodeText, markedEncoding, splitLines } from "../../base/text/text.ts";
import { git } from "../git.ts";
import { readBlobs } from "../read-tree.ts";
import type { Repository } from "../repository.ts";
import type { ChangedFile } from "./changed-files.ts";
import { chooseFilesToLoad, type UnloadedFile } from "./files-to-load.ts";

/** Old lines replaced by new ones, counted from 1. Where a count is 0, its start is the line that follows the gap. */
export type Edit = Readonly<{ oldStart: number; oldCount: number; newStart: number; newCount: number }>;

export type FileContent = ChangedFile &
  Readonly<{
    oldLines: readonly string[];
    newLines: readonly string[];
    /** What the byte order marks of its versions name. With one, git must compare the lines and not the blobs. */
    markedEncodings: readonly string[];
  }>;
export type BinaryFile = ChangedFile & Readonly<{ wasText: boolean; start: Buffer }>;
export type FileDiff = FileContent & Readonly<{ edits: readonly Edit[] }>;

export const changedLinesOf = (edits: readonly Edit[]): number =>
  sum(edits.map((edit) => edit.oldCount + edit.newCount));

/** Git looks this far for a NUL byte. */
const START_BYTES = 8000;

/** A NUL near the start makes a file binary, as it does for git, but the zero bytes of UTF-16 text do not. */
export const isBinary = (bytes: Buffer): boolean => decodeText(bytes.subarray(0, START_BYTES)).includes("\0");

/** A file with the bytes of its two versions, or with as many of them as were read. */
export function contentOf(file: ChangedFile, before?: Buffer, after?: Buffer): FileContent | BinaryFile {
  const linesOf = (bytes?: Buffer): string[] => (bytes && !isBinary(bytes) ? splitLines(decodeText(bytes)) : []);
  const latest = after ?? before;
  if (latest && isBinary(latest)) {
    // A PDF may lack a NUL, and a pointer of Git LFS stands for a binary.
    const wasText =
      before !== undefined && !isBinary(before) && !/^($|%PDF-|version https:)/.test(before.toString("latin1", 0, 20));
    return { ...file, wasText, start: latest.subarray(0, START_BYTES) };
  }
  const markedEncodings = [before, after].flatMap((bytes) => (bytes && markedEncoding(bytes)) ?? []);
  return { ...file, oldLines: linesOf(before), newLines: linesOf(after), markedEncodings };
}

/** Both versions of each file that fits in memory. `force` gives large files more of it. */
export async function readContents(
  repo: Repository,
  wanted: readonly ChangedFile[],
  force = false,
): Promise<{ text: FileContent[]; binary: BinaryFile[]; unloaded: UnloadedFile[] }> {
  const { loaded: files, unloaded } = chooseFilesToLoad(wanted, force);
  // The empty tree is no blob, so it keeps the place of a missing version.
  const names = files.flatMap((file) => [file.before?.blob ?? repo.emptyTree, file.after?.blob ?? repo.emptyTree]);
  const blobs = await readBlobs(repo, names);
  const contents = files.map((file, index) => contentOf(file, blobs[2 * index], blobs[2 * index + 1]));
  return {
    text: contents.filter((content) => "newLines" in content),
    binary: contents.filter((content) => "wasText" in content),
    unloaded,
  };
}

const DIFF_FLAGS = [
  ...["-p", "-U0", "--inter-hunk-context=0", "--text", "--no-ext-diff", "--no-textconv", "--no-color", "--no-renames"],
  ...["--diff-algorithm=myers", "--indent-heuristic", "--ignore-cr-at-eol", "--src-prefix=a/", "--dst-prefix=b/"],
];

/**
 * Git compares two flat trees whose files are named by number. So only these files are compared, and no path needs
 * unquoting. It writes those trees: pass the repository of a `Change`, whose new objects are thrown away.
 */
export async function diffContents(repo: Repository, files: readonly FileContent[]): Promise<FileDiff[]> {
  const edits: Edit[][] = files.map(({ oldLines, newLines }) =>
    (oldLines.length === 0) === (newLines.length === 0)
      ? []
      : [{ oldStart: 1, oldCount: oldLines.length, newStart: 1, newCount: newLines.length }],
  );
  const compared = [...files.entries()].filter(([, file]) => file.oldLines.length && file.newLines.length);
  const converted = compared.flatMap(([, file]) =>
    file.markedEncodings.length > 0 ? [file.oldLines, file.newLines] : [],
  );
  const written = await writeBlobs(repo, converted);
  const flatTree = (side: "before" | "after"): string =>
    compared
      .map(([index, file]) => {
        const blob = written.get(side === "before" ? file.oldLines : file.newLines) ?? file[side]?.blob;
        return `100644 blob ${blob}\t${index}\n`;
      })
      .join("");
  const [before, after] = [flatTree("before"), flatTree("after")];
  if (before !== after) {
    const trees = await git(repo, ["mktree", "--batch"], { input: `${before}\n${after}` });
    let current: Edit[] | undefined;
    // Without context every line of content starts with `+`, `-` or `\`, so none can pass for these headers.
    for (const line of (await git(repo, ["diff-tree", ...DIFF_FLAGS, ...trees.split("\n")])).split("\n")) {
      if (line.startsWith("diff --git a/")) current = edits[Number.parseInt(line.slice("diff --git a/".length), 10)];
      else if (line.startsWith("@@ ")) current?.push(parseHunkHeader(line));
    }
  }
  return files.map((file, index) => ({ ...file, edits: edits[index] ?? [] }));
}

/** The id of a new blob for each of these texts. */
async function writeBlobs(repo: Repository, texts: readonly (readonly string[])[]): Promise<Map<object, string>> {
  if (texts.length === 0) return new Map();
  return withScratchFolder("texts", async (folder) => {
    const paths = texts.map((lines, index) => {
      const path = join(folder, String(index));
      writeFileSync(path, `${lines.join("\n")}\n`);
      return `${path}\n`;
    });
    const blobs = await git(repo, ["hash-object", "-w", "--no-filters", "--stdin-paths"], { input: paths.join("") });
    return new Map(blobs.split("\n").map((blob, index) => [texts[index] ?? [], blob]));
  });
}

function parseHunkHeader(header: string): Edit {
  const [, oldStart, oldCount = "1", newStart, newCount = "1"] =
    /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(header) ?? [];
  // For an empty side git names the line before the gap.
  return {
    oldStart: Number(oldStart) + (oldCount === "0" ? 1 : 0),
    oldCount: Number(oldCount),
    newStart: Number(newStart) + (newCount === "0" ? 1 : 0),
    newCount: Number(newCount),
  };
}
