import { shorten } from "../../base/text/text.ts";
import type { Finding } from "../../finding/report.ts";
import { fixDiff } from "../fix-diff.ts";
import { printableLine } from "../log-text.ts";
import { paint, type Screen, type Style } from "./screen.ts";

const MAX_FRAME_LINES = 14;
const MAX_CODE_WIDTH = 200;

type Row = Readonly<{ number: number | null; text: string; isMeant: boolean }>;

/** Lines of code for display, less the indentation that they share. */
function outdent(lines: readonly string[]): string[] {
  const shown = lines.map((line) => printableLine(line.replaceAll("\t", "    ")).trimEnd());
  const indents = shown.filter(Boolean).map((line) => line.length - line.trimStart().length);
  const shared = indents.reduce((least, indent) => Math.min(least, indent), Number.POSITIVE_INFINITY);
  return shown.map((line) => line.slice(shared));
}

function rowsOf({ excerpt, quote, line, endLine, deleted }: Finding): Row[] {
  if (excerpt && line !== null && !deleted) {
    const rows = excerpt.lines.map((text, offset) => {
      const number = excerpt.firstLine + offset;
      return { number, text, isMeant: number >= line && number <= (endLine ?? line) };
    });
    const isShown = (row: Row): boolean => row.isMeant || row.text.trim() !== "";
    return rows.slice(rows.findIndex(isShown), rows.findLastIndex(isShown) + 1);
  }
  const quoted = quote?.split(/\r?\n/) ?? [];
  return quoted.map((text, offset) => ({
    number: deleted || line === null ? null : line + offset,
    text,
    isMeant: true,
  }));
}

/** The lines that a finding is about, marked among their neighbours. */
export function codeFrame(screen: Screen, finding: Finding, colour: Style): string[] {
  const all = rowsOf(finding);
  const rows = all.slice(0, MAX_FRAME_LINES);
  const texts = outdent(rows.map((row) => row.text));
  const digits = String(rows.at(-1)?.number ?? "").length;
  const room = Math.max(Math.min(screen.width - digits - 7, MAX_CODE_WIDTH), 20);
  const marker = paint(screen, colour, finding.deleted ? "-" : ">");
  const frame = rows.map(({ number, isMeant }, at) => {
    const gutter = paint(screen, "dim", `${String(number ?? "").padStart(digits)} │`);
    const code = shorten(texts[at] ?? "", room);
    return (isMeant ? `  ${marker} ${gutter} ${code}` : `    ${gutter} ${paint(screen, "dim", code)}`).trimEnd();
  });
  return all.length > rows.length ? [...frame, paint(screen, "dim", `    ${" ".repeat(digits)} ⋮`)] : frame;
}

const DIFF_COLOURS = { "-": "red", "+": "green", " ": "dim" } as const;

/** Never shortened: the reader must see all that `quorum fix` would write. */
export function fixFrame(screen: Screen, finding: Pick<Finding, "quote" | "fix">): string[] {
  const diff = fixDiff(finding);
  const texts = outdent(diff.map((line) => line.text));
  return diff.map(({ sign }, at) =>
    `    ${paint(screen, DIFF_COLOURS[sign], `${sign} ${texts[at]}`.trimEnd())}`.trimEnd(),
  );
}
