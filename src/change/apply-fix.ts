import { isUtf8 } from "node:buffer";
import { diffArrays } from "diff";
import type { Claim, Excerpt } from "../report/report.ts";
import { MASK } from "../secrets/mask.ts";
import { decodeText, splitLines } from "../text.ts";

/** A grounded finding is one. */
export type Fix = Pick<Claim, "line" | "quote" | "fix"> &
  Readonly<{
    /** Tells the quoted lines from a copy of them elsewhere in the file. */
    excerpt?: Excerpt | null;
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
  encoding: "the file is not UTF-8, and the fix adds letters outside ASCII",
} as const;

type Refusal = keyof typeof REFUSALS;
export type FixOutcome = "applied" | Refusal;

/** `raw` and `ending` hold one character for each byte, so that any encoding passes through unharmed. */
type Line = Readonly<{ raw: string; ending: string; text: string }>;
type Edit = Readonly<{ start: number; end: number; lines: readonly Line[] }>;

const BOM = "\xef\xbb\xbf";

const decode = (raw: string): string => decodeText(Buffer.from(raw, "latin1"));

function readLines(bytes: Uint8Array): { bom: string; lines: Line[] } {
  const content = Buffer.from(bytes).toString("latin1");
  const bom = content.startsWith(BOM) ? BOM : "";
  const texts = splitLines(decodeText(bytes));
  const lines = (content.slice(bom.length).match(/[^\n]*\n|[^\n]+/g) ?? []).map((whole, index) => {
    const raw = whole.replace(/\r?\n$/, "");
    return { raw, ending: whole.slice(raw.length), text: texts[index] ?? "" };
  });
  return { bom, lines };
}

/** The lines that a fix takes out and puts in. A newline that merely ends the fix adds no empty line. */
export function linesOfFix(quote: string, fix: string): { before: string[]; after: string[] } {
  const keepsEmptyLastLine = quote.endsWith("\n") && fix !== "";
  return { before: quote.split(/\r?\n/), after: keepsEmptyLastLine ? fix.split(/\r?\n/) : splitLines(fix) };
}

const standsAt = (lines: readonly Line[], wanted: readonly string[], start: number): boolean =>
  wanted.every((text, offset) => lines[start + offset]?.text === text);

const startsOf = (lines: readonly Line[], wanted: readonly string[]): number[] =>
  [...lines.keys()].filter((start) => standsAt(lines, wanted, start));

export const countCopies = (bytes: Uint8Array, quote: string): number =>
  startsOf(readLines(bytes).lines, quote.split(/\r?\n/)).length;

/**
 * Applies fixes to one file, each only where its quoted lines still stand. Of two that overlap, the first wins.
 * Line endings, a byte order mark, a missing last newline and all other bytes stay. Outcomes are in the fixes' order.
 */
export function applyFixes(bytes: Uint8Array, fixes: readonly Fix[]): { bytes: Buffer; outcomes: FixOutcome[] } {
  const { bom, lines } = readLines(bytes);
  const edits: Edit[] = [];
  const outcomes = fixes.map((fix): FixOutcome => {
    const edit = planEdit(lines, fix, isUtf8(bytes));
    if (typeof edit === "string") return edit;
    if (edits.some(({ start, end }) => start < edit.end && edit.start < end)) return "overlaps";
    edits.push(edit);
    return "applied";
  });

  const lastFirst = edits.toSorted((a, b) => b.start - a.start);
  const fixed = lastFirst.reduce((all, edit) => all.toSpliced(edit.start, edit.end - edit.start, ...edit.lines), lines);
  const newline = lines[0]?.ending || "\n";
  const endsOpen = lines.at(-1)?.ending === "";
  const content = fixed.map(({ raw, ending }, at) =>
    endsOpen && at === fixed.length - 1 ? raw : raw + (ending || newline),
  );
  return { bytes: Buffer.from(bom + content.join(""), "latin1"), outcomes };
}

function planEdit(lines: readonly Line[], fix: Fix, isUnicode: boolean): Edit | Refusal {
  if (!fix.quote?.trim() || fix.fix === null) return "no-fix";
  if (fix.quote.includes(MASK) || fix.fix.includes(MASK)) return "masked";
  const { before, after } = linesOfFix(fix.quote, fix.fix);
  const start = locate(lines, before, fix);
  const fixedAt = after.length > 0 ? startsOf(lines, after) : [];
  if (start === "gone" && fixedAt.includes((fix.line ?? 0) - 1)) return "already-applied";
  if (typeof start === "string") return start;
  const end = start + before.length;
  // A fix that only adds lines leaves its quote standing.
  if (fixedAt.some((at) => at <= start && end <= at + after.length)) return "already-applied";

  const replacement = rewrite(lines.slice(start, end), after, isUnicode);
  return replacement ? { start, end, lines: replacement } : "encoding";
}

/** Lines that the fix repeats keep their own bytes and endings. Undefined if a new line cannot be encoded. */
function rewrite(old: Line[], after: string[], isUnicode: boolean): Line[] | undefined {
  const before = old.map((line) => line.text);
  const encode = isUnicode ? (text: string) => Buffer.from(text).toString("latin1") : encoderFrom(old);
  const ending = old[0]?.ending ?? "";
  const result: Line[] = [];
  for (const { added, removed, value } of diffArrays(before, after)) {
    if (!added) {
      const passed = old.splice(0, value.length);
      if (!removed) result.push(...passed);
      continue;
    }
    const raws = value.map(encode);
    if (!raws.every((raw) => raw !== undefined)) return undefined;
    result.push(...raws.map((raw) => ({ raw, ending, text: decode(raw) })));
  }
  return result;
}

function locate(lines: readonly Line[], quoted: readonly string[], fix: Fix): number | "gone" | "ambiguous" {
  const starts = startsOf(lines, quoted);
  const { line, excerpt, copies = starts.length } = fix;
  const [first] = starts;
  if (first === undefined) return "gone";
  if (starts.length === 1 && copies <= 1) return first;
  if (line === null) return "ambiguous";

  const inContext = excerpt
    ? starts.filter((start) => standsAt(lines, excerpt.lines, start - line + excerpt.firstLine))
    : [];
  const candidates = inContext.length > 0 ? inContext : starts;
  if (candidates.includes(line - 1) && (inContext.length === 1 || starts.length === copies)) return line - 1;
  // With a copy fewer, the one that was meant may be the one that went.
  const [moved, another] = inContext;
  return moved !== undefined && another === undefined && starts.length >= copies ? moved : "ambiguous";
}

const WORD = /[\w\u0080-\uffff]+/g;

/** In an unknown encoding we can write ASCII, and the words whose bytes the replaced lines show us. */
function encoderFrom(old: readonly Line[]): (text: string) => string | undefined {
  const spellings = new Map<string, string | undefined>();
  for (const raw of old.flatMap((line) => line.raw.match(WORD) ?? [])) {
    const word = decode(raw);
    spellings.set(word, spellings.has(word) && spellings.get(word) !== raw ? undefined : raw);
  }
  const spell = (word: string): string | undefined => (/^\w+$/.test(word) ? word : spellings.get(word));
  return (text) =>
    (text.match(WORD) ?? []).every(spell) ? text.replace(WORD, (word) => spell(word) ?? "") : undefined;
}
