import { visit } from "jsonc-parser";
import type { Edit, FileDiff } from "../../git/change/file-diff.ts";

/** Stands where data was. Lines keep their numbers, so one that held nothing else is just this. */
export const OMITTED = "[DATA LEFT OUT]";

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path);

/** What running a notebook writes into it, as paths in its JSON. */
const RESULT_OF_A_RUN =
  /^(cells\.\d+\.(outputs|execution_count|attachments|metadata\.(execution|ExecuteTime|executionInfo|outputId))|metadata\.widgets)$/;

/** From the name of each such property to the end of its value. None if the text is not JSON, as in a conflict. */
function findResults(text: string): [start: number, end: number][] {
  const spans: [number, number][] = [];
  let [start, depth, isBroken] = [-1, 0, false];
  const open = (): void => void (start >= 0 && depth++);
  function close(offset: number, length: number, levels = 1): void {
    if (start < 0) return;
    depth -= levels;
    if (depth > 0) return;
    spans.push([start, offset + length]);
    start = -1;
  }
  try {
    visit(text, {
      onObjectProperty: (name, offset, _length, _line, _column, pathOf) => {
        if (start < 0 && RESULT_OF_A_RUN.test([...pathOf(), name].join("."))) start = offset;
      },
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: (offset, length) => close(offset, length),
      onArrayEnd: (offset, length) => close(offset, length),
      onLiteralValue: (_value, offset, length) => close(offset, length, 0),
      onError: () => {
        isBroken = true;
      },
    });
  } catch {
    // The parser recurses, so nesting without end overflows its stack.
    return [];
  }
  return isBroken ? [] : spans;
}

function withoutResults(lines: readonly string[]): string[] {
  const text = lines.join("\n");
  let [kept, done] = ["", 0];
  for (const [start, end] of findResults(text)) {
    kept += text.slice(done, start) + text.slice(start, end).replace(/[^\n]+/g, OMITTED);
    done = end;
  }
  return (kept + text.slice(done))
    .split("\n")
    .map((line) => (line.trim().replace(/,$/, "") === OMITTED ? OMITTED : line));
}

const SHORTEST_DATA_URI = 200;
const SHORTEST_BLOB = 1000;
/** Longer than a private key, which the masker must see whole. */
const FEWEST_WRAPPED_LINES = 120;

/** A script or a page in a data URI is code. */
const OPENS_DATA = /data:(?![^,]*(script|html))[^,\s]*;base64,$/i;
const OPENS_CODE = /data:[^,\s]*(script|html)[^,\s]*,$/i;

const looksEncoded = (text: string): boolean => [/[a-z]/, /[A-Z]/, /\d/].filter((kind) => kind.test(text)).length >= 2;

const withoutBlobs = (line: string): string =>
  line.length < SHORTEST_DATA_URI
    ? line
    : line.replace(/(?:\\[/n]|[\w+/])[\w+/\\-]*(?<!\\)={0,2}/g, (run, offset: number) => {
        if (run.length < SHORTEST_DATA_URI) return run;
        const lead = line.slice(Math.max(0, offset - 100), offset);
        const isBlob = run.length >= SHORTEST_BLOB && looksEncoded(run) && !OPENS_CODE.test(lead);
        return isBlob || OPENS_DATA.test(lead) ? OMITTED : run;
      });

/** Base64 that is wrapped at a fixed width, with its shorter last line. */
function withoutWrappedBlobs(lines: string[]): string[] {
  const isBase64 = (line = ""): boolean => /^\s*[a-z\d+/]+={0,2}$/i.test(line);
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const first = lines[start] ?? "";
    if (first.length < 60 || !isBase64(first) || !looksEncoded(first)) continue;
    while (lines[end]?.length === first.length && isBase64(lines[end])) end++;
    if (end - start < FEWEST_WRAPPED_LINES) continue;
    if (isBase64(lines[end]) && (lines[end] ?? "").trim().length % 4 === 0) end++;
    lines.fill(OMITTED, start, end);
  }
  return lines;
}

/** As many lines as before, without a notebook's outputs, data URIs and Base64 blobs. */
export function omitData(path: string, lines: readonly string[]): readonly string[] {
  if (lines.length === 0) return lines;
  return withoutWrappedBlobs((isNotebook(path) ? withoutResults(lines) : lines).map(withoutBlobs));
}

type Run = Readonly<{ start: number; count: number }>;

/** The stretches of these lines that are not left out. */
function keptRuns(lines: readonly string[], start: number, count: number): Run[] {
  const runs: Run[] = [];
  for (let from = start, line = start; line <= start + count; line++) {
    if (line < start + count && lines[line - 1] !== OMITTED) continue;
    if (line > from) runs.push({ start: from, count: line - from });
    from = line + 1;
  }
  return runs;
}

/** The diff without its data. An edit is cut into the parts between the lines that are left out whole. */
export function omitDataFromDiff(diff: FileDiff): FileDiff {
  const oldLines = omitData(diff.before?.path ?? diff.path, diff.oldLines);
  const newLines = omitData(diff.path, diff.newLines);
  const edits = diff.edits.flatMap((edit): Edit[] => {
    const removed = keptRuns(oldLines, edit.oldStart, edit.oldCount);
    const added = keptRuns(newLines, edit.newStart, edit.newCount);
    return Array.from({ length: Math.max(removed.length, added.length) }, (_, index) => ({
      oldStart: removed[index]?.start ?? edit.oldStart + edit.oldCount,
      oldCount: removed[index]?.count ?? 0,
      newStart: added[index]?.start ?? edit.newStart + edit.newCount,
      newCount: added[index]?.count ?? 0,
    }));
  });
  return { ...diff, oldLines, newLines, edits };
}
