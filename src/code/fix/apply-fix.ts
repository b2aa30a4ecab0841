import { isAscii, isUtf8 } from "node:buffer";
import { diffArrays } from "diff";
import { sum } from "../../base/collections.ts";
import { MASK } from "../../base/secrets/mask.ts";
import { decodeText, markedEncoding } from "../../base/text/text.ts";
import { linesOfFix } from "../../finding/fix-lines.ts";
import type { Claim, Excerpt, Flaw } from "../../finding/report.ts";
import { checkFix, FLAWS } from "./check-fix.ts";

/** What it takes to apply a fix. A `Finding` has these fields. */
export type Fix = Pick<Claim, "line" | "quote" | "fix"> &
  Readonly<{
    /** Tells the quoted lines from a copy of them elsewhere in the file. */
    excerpt?: Excerpt | null;
    fixFlaw?: Flaw | undefined;
    /** How often the quoted lines stood in the file at the time of the review, if that is known. */
    copies?: number | undefined;
  }>;

/** Each completes "Not applied: ". */
export const REFUSALS = {
  "no-fix": "it has no fix",
  "already-applied": "the fix is already there",
  gone: "the quoted lines are no longer there",
  ambiguous: "the quoted lines have a copy in the file, and it is not clear which is meant",
  overlaps: "another fix changes the same lines",
  masked: "it touches a masked secret",
  encoding: "the file's encoding is not known, so the fix cannot be written exactly; save it as UTF-8",
  ...FLAWS,
} as const;

type Refusal = keyof typeof REFUSALS;
export type FixOutcome = "applied" | Refusal;

type Line = Readonly<{ text: string; ending: string }>;
type Edit = Readonly<{ start: number; end: number; lines: readonly Line[] }>;

const linesOf = (content: string): Line[] =>
  (content.match(/[^\n]*\n|[^\n]+/g) ?? []).map((whole) => {
    const text = whole.replace(/\r?\n$/, "");
    return { text, ending: whole.slice(text.length) };
  });

/** A file's text, and the way back to its bytes. */
function open(bytes: Uint8Array): { content: string; encode: (content: string) => Buffer; isUnicode: boolean } {
  const mark = markedEncoding(bytes);
  // In any other encoding each byte passes through as it is, and only lines of ASCII can be edited.
  if (!mark && !isUtf8(bytes)) {
    return {
      content: Buffer.from(bytes).toString("latin1"),
      encode: (text) => Buffer.from(text, "latin1"),
      isUnicode: false,
    };
  }
  const encode = (text: string): Buffer => {
    const encoded = Buffer.from(mark ? `\ufeff${text}` : text, mark?.startsWith("utf-16") ? "utf16le" : "utf8");
    return mark === "utf-16be" ? encoded.swap16() : encoded;
  };
  return { content: decodeText(bytes), encode, isUnicode: true };
}

const standsAt = (lines: readonly Line[], wanted: readonly string[], start: number): boolean =>
  wanted.every((text, offset) => lines[start + offset]?.text === text);

const startsOf = (lines: readonly Line[], wanted: readonly string[]): number[] =>
  [...lines.keys()].filter((start) => standsAt(lines, wanted, start));

export const countCopies = (bytes: Uint8Array, quote: string): number =>
  startsOf(linesOf(decodeText(bytes)), quote.split(/\r?\n/)).length;

/**
 * Applies fixes to one file, each only where its quoted lines still stand, and only if it passes `checkFix` together
 * with those before it. Line endings, a byte order mark, a missing last newline and all other bytes stay. Outcomes
 * are in the fixes' order.
 */
export async function applyFixes(
  path: string,
  bytes: Uint8Array,
  fixes: readonly Fix[],
): Promise<{ bytes: Buffer; outcomes: FixOutcome[] }> {
  const { content, encode, isUnicode } = open(bytes);
  if (!encode(content).equals(bytes)) return { bytes: Buffer.from(bytes), outcomes: fixes.map(() => "encoding") };
  const lines = linesOf(content);
  const edits: Edit[] = [];
  const edited = (): Line[] =>
    edits
      .toSorted((a, b) => b.start - a.start)
      .reduce((all, edit) => all.toSpliced(edit.start, edit.end - edit.start, ...edit.lines), lines);

  async function add(fix: Fix): Promise<FixOutcome> {
    if (fix.fix !== null && !isUnicode && !isAscii(Buffer.from(`${fix.quote}${fix.fix}`))) return "encoding";
    const edit = planEdit(lines, fix);
    if (typeof edit === "string") return edit;
    if (edits.some(({ start, end }) => start < edit.end && edit.start < end)) return "overlaps";
    const shift = sum(edits.map(({ start, end, lines }) => (start < edit.start ? lines.length - (end - start) : 0)));
    const flaw = await checkFix(path, textsOf(edited()), {
      start: edit.start + shift,
      end: edit.end + shift,
      after: textsOf(edit.lines),
    });
    if (!flaw) edits.push(edit);
    return flaw ?? "applied";
  }
  const outcomes: FixOutcome[] = [];
  for (const fix of fixes) outcomes.push(await add(fix));

  const fixed = edited();
  const newline = lines[0]?.ending || "\n";
  const endsOpen = lines.at(-1)?.ending === "";
  const written = fixed.map(({ text, ending }, at) =>
    endsOpen && at === fixed.length - 1 ? text : text + (ending || newline),
  );
  return { bytes: encode(written.join("")), outcomes };
}

const textsOf = (lines: readonly Line[]): string[] => lines.map(({ text }) => text);

function planEdit(lines: readonly Line[], fix: Fix): Edit | Refusal {
  if (!fix.quote?.trim() || fix.fix === null) return fix.fixFlaw ?? "no-fix";
  if (fix.quote.includes(MASK) || fix.fix.includes(MASK)) return "masked";
  const { before, after } = linesOfFix(fix.quote, fix.fix);
  const start = locate(lines, before, fix);
  const fixedAt = after.length > 0 ? startsOf(lines, after) : [];
  if (start === "gone" && fixedAt.includes((fix.line ?? 0) - 1)) return "already-applied";
  if (typeof start === "string") return start;
  const end = start + before.length;
  // A fix that only adds lines leaves its quote standing.
  if (fixedAt.some((at) => at <= start && end <= at + after.length)) return "already-applied";
  return { start, end, lines: rewrite(lines.slice(start, end), after) };
}

/** Lines that the fix repeats keep their own endings. */
function rewrite(old: Line[], after: string[]): Line[] {
  const ending = old[0]?.ending ?? "";
  return diffArrays(textsOf(old), after).flatMap(({ added, removed, value }) => {
    if (added) return value.map((text) => ({ text, ending }));
    const passed = old.splice(0, value.length);
    return removed ? [] : passed;
  });
}

/** Lines that have moved and lost all their neighbours may be a copy, left over after the faulty lines were mended. */
function isElsewhere(lines: readonly Line[], start: number, length: number, { line, excerpt }: Fix): boolean {
  if (!excerpt || line === null || start === line - 1) return false;
  const above = line - excerpt.firstLine;
  const neighbours = excerpt.lines
    .toSpliced(above, length)
    .filter((text) => /\p{L}/u.test(text) && !text.includes(MASK));
  const around = textsOf(lines.slice(Math.max(0, start - excerpt.lines.length), start + length + excerpt.lines.length));
  return neighbours.length > 0 && !neighbours.some((text) => around.includes(text));
}

function locate(lines: readonly Line[], quoted: readonly string[], fix: Fix): number | "gone" | "ambiguous" {
  const starts = startsOf(lines, quoted);
  const { line, excerpt, copies = starts.length } = fix;
  const [first] = starts;
  if (first === undefined) return "gone";
  if (starts.length === 1 && copies <= 1) return isElsewhere(lines, first, quoted.length, fix) ? "ambiguous" : first;
  if (line === null) return "ambiguous";

  const inContext = excerpt
    ? starts.filter((start) => standsAt(lines, excerpt.lines, start - line + excerpt.firstLine))
    : [];
  const candidates = inContext.length > 0 ? inContext : starts;
  if (candidates.includes(line - 1) && (inContext.length === 1 || starts.length === copies)) return line - 1;
  // If the file has fewer copies of the quote than at the review, the faulty copy may be the one that is gone.
  const [moved, another] = inContext;
  return moved !== undefined && another === undefined && starts.length >= copies ? moved : "ambiguous";
}
