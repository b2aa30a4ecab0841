import type { FileDiff } from "../../git/change/file-diff.ts";

export type ConflictMarker = Readonly<{ line: number; isProven: boolean }>;

const MARKER = /^(<{7}|>{7}) (\S.*)/;
/** Coding agents write their edits between the same signs. */
const EDIT_BLOCK = /^(SEARCH|REPLACE|ORIGINAL|UPDATED)\s*$/;
/** A branch or a file, a commit with its subject, or a stash. Deep quotes in an e-mail start with the same signs. */
const LABEL_OF_GIT =
  /^(\S+|(parent of )?[\da-f]{7,}\b.*|Updated upstream|Stashed changes|Temporary merge branch.*)\s*$/;
const MARKDOWN = /\.(mdx?|markdown)$/i;
const FIXTURE = /(^|\/)(_*fixtures?_*|testdata|__snapshots__)\/|\.(snap|golden)$/;
/** A string of several lines, a here-document, or a listing in AsciiDoc. */
const OPENS_LITERAL = /^(?:-{4}|\.{4})$|(?:[=(,:]|^)\s*\w*(?:`|"""|'''|r#")\\?$|<<[~-]?["']?[A-Z]+["']?\)?$/;

/** For each line, the line of the fence that opens its Markdown code block, or 0 outside one. */
function fencesOf({ path, newLines }: FileDiff): number[] {
  if (!MARKDOWN.test(path)) return [];
  let open = { line: 0, fence: "" };
  return newLines.map((text, index) => {
    const fence = /^ {0,3}(`{3,}|~{3,})/.exec(text)?.[1];
    if (fence && !open.line) open = { line: index + 1, fence };
    else if (fence?.startsWith(open.fence)) open = { line: 0, fence: "" };
    return open.line;
  });
}

/** The line where each added conflict starts. A row of `=` alone underlines a heading, so only the outer markers count. */
function addedConflicts(lines: readonly string[], added: ReadonlySet<number>): number[] {
  let isInside = false;
  return lines.flatMap((text, index) => {
    const [, sign, label = ""] = MARKER.exec(text) ?? [];
    if (!sign || EDIT_BLOCK.test(label)) return [];
    const opens = sign.startsWith("<");
    const counts = added.has(index + 1) && (opens || (!isInside && LABEL_OF_GIT.test(label)));
    isInside = opens && counts;
    return counts ? index + 1 : [];
  });
}

export function findConflictMarkers(diff: FileDiff, added: ReadonlySet<number>): ConflictMarker[] {
  const fences = fencesOf(diff);
  return addedConflicts(diff.newLines, added).flatMap((line) => {
    // A whole code block that comes with its markers shows them. In an older one they may be a real conflict.
    const fence = fences[line - 1];
    if (fence && added.has(fence) && fences.at(-1) !== fence) return [];
    const isQuoted = added.has(line - 1) && OPENS_LITERAL.test(diff.newLines[line - 2]?.slice(-200) ?? "");
    return { line, isProven: !(fence || isQuoted || FIXTURE.test(diff.path)) };
  });
}
