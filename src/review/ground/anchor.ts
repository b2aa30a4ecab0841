import type { LineRange } from "../../base/text/enclosing.ts";
import type { Claim } from "../../finding/report.ts";
import { linesIn, type ShownFile } from "../source/hunks.ts";
import { isNotebook } from "../source/omit-data.ts";
import { locateQuote, type QuoteMatch } from "./locate-quote.ts";

export type Anchor =
  /** `quote` is the reading of the model's quote that matched. */
  | Readonly<{ kind: "present"; match: QuoteMatch; quote: string }>
  | Readonly<{ kind: "deleted"; line: number; quote: string }>;

/** A line number with its mark, as in our listings or an editor's, or a diff's mark alone. */
const GUTTER = /^(?:\s*\d+(?:\s*[|:+\t→]| |$)|\s*[+-]) ?(?:\+ ?)?/;
const REMOVED = /^\s*(?:\d+\s*\|?\s*)?-/;

/** A remark that a model put behind the code to point at it. */
const REMARK = /(?:^|\s)(?:\/\/|#|\/\*|<!--|--\s|<-{1,3}\s|←).*$/gm;

export const withoutFence = (text: string): string =>
  /^\s*(`{3,})[\w+#-]*\n([\s\S]*?)\n?\1\s*$/.exec(text)?.[2] ?? /^`([^`\n]+)`$/.exec(text)?.[1] ?? text;

const withoutGutter = (lines: readonly string[]): string => lines.map((line) => line.replace(GUTTER, "")).join("\n");

const distance = (range: LineRange, line: number): number => Math.max(range.line - line, line - range.endLine, 0);

export const wasAdded = (match: LineRange, file: ShownFile): boolean =>
  file.edits.some((edit) => edit.newStart <= match.endLine && match.line < edit.newStart + edit.newCount);

/** Of several places: the one at the claimed line, else one that the change touched, else the nearest. */
function likeliest<Range extends LineRange>(
  places: readonly Range[],
  file: ShownFile,
  claimed: number | null,
): Range | undefined {
  if (places.length < 2) return places[0];
  const unlikeliness = (place: Range): number => {
    const away = claimed === null ? 1 : distance(place, claimed);
    return away === 0 || wasAdded(place, file) ? away : away + file.newLines.length;
  };
  return places
    .map((place) => ({ place, score: unlikeliness(place) }))
    .reduce((best, next) => (next.score < best.score ? next : best)).place;
}

function deletions(quote: string, file: ShownFile): (LineRange & { quote: string })[] {
  return locateQuote(quote, file.oldLines).flatMap((match) => {
    const edit = file.edits.find(
      ({ oldStart, oldCount }) => oldCount > 0 && oldStart <= match.endLine && match.line < oldStart + oldCount,
    );
    const line = Math.max(1, Math.min(edit?.newStart ?? 1, file.newLines.length));
    return edit ? { line, endLine: line, quote: linesIn(file.oldLines, match).join("\n") } : [];
  });
}

/** Finds a quote in the file as it is now, or among the lines that the change deleted. */
export function anchorQuote({ quote, line }: Pick<Claim, "quote" | "line">, file: ShownFile): Anchor | undefined {
  const verbatim = (quote ?? "").replaceAll("\r\n", "\n");
  const lines = withoutFence(verbatim).split("\n");
  const readings = [
    verbatim,
    lines.join("\n"),
    withoutGutter(lines.filter((text) => !REMOVED.test(text))),
    withoutGutter(lines),
    verbatim.replaceAll("\\n", "\n"),
    lines.join("\n").replace(REMARK, ""),
    withoutGutter(lines).replace(REMARK, ""),
    // A notebook holds each line of a cell as a JSON string, and a model may quote the code itself.
    ...(isNotebook(file.path) ? [lines.map((text) => JSON.stringify(text).slice(1, -1)).join('\\n",\n"')] : []),
  ];
  for (const reading of new Set(readings)) {
    const places = locateQuote(reading, file.newLines);
    // `count = 0` is also the end of `retry_count = 0`.
    const clean = places.filter((place) => !place.splitsWord);
    const match = likeliest(clean.length > 0 ? clean : places, file, line);
    const gone = likeliest(deletions(reading, file), file, line);
    // A deleted line may have a twin that stayed, far from where the reviewer points.
    const meansDeletion =
      gone && (!match || (line !== null && distance(gone, line) + 3 < distance(match, line) && !wasAdded(match, file)));
    if (meansDeletion) return { kind: "deleted", line: gone.line, quote: gone.quote };
    if (match) return { kind: "present", match, quote: reading };
  }
  return undefined;
}
