import { groupBy, remember, sum, unique } from "../../base/collections.ts";
import type { LineRange } from "../../base/text/enclosing.ts";
import { BYTES_IN_A_TOKEN } from "../../reviewers/reviewer.ts";
import type { Batch } from "../panel/batches.ts";
import { paragraphs } from "../prompts/compose.ts";
import { describeDiff, linesIn, renderLines, type ShownFile, shownPath } from "../source/hunks.ts";
import type { Leads } from "./gather.ts";
import { LEAST_WORTH, type Lead, lengthOf, WORTH_OF_A_MUST } from "./leads/lead.ts";

/** The leads that a call carries, each with the ranges that are shown. */
export type Evidence = readonly Lead[];

/** In tokens. `room` is what the model and the cost cap leave; `wanted` is what the change merits. */
export type EvidenceBudget = Readonly<{ wanted: number; room: number }>;

const LEAST_TOKENS = 4600;
const TOKENS_FOR_EACH_OF_THE_CHANGE = 0.1;
export const MOST_EVIDENCE_TOKENS = 6000;
/** Beyond `wanted`, for the callers of changed contracts: a call of their own would cost more. */
const TOKENS_FOR_CONTRACTS = 2500;
/** A line's number and mark, and a heading's own words. */
const [GUTTER_BYTES, HEADING_BYTES] = [6, 24];
/** Longer lines are data or minified code. */
const LONGEST_LINE = 1000;
const SMALL_GAP_LENGTH = 80;
const MOST_NOTES = 8;

export const evidenceTokensFor = (changeTokens: number): number =>
  Math.min(MOST_EVIDENCE_TOKENS, LEAST_TOKENS + TOKENS_FOR_EACH_OF_THE_CHANGE * changeTokens);

const numbersIn = (file: ShownFile, ranges: readonly LineRange[]): number[] =>
  unique(ranges.flatMap((range) => linesIn(file.newLines, range).map((_, index) => Math.max(1, range.line) + index)));

/** Projects keep copies of a file, for another platform or version. Only one copy is shown. */
function withoutTwins(leads: readonly Lead[]): Lead[] {
  const firstWithText = new Map<string, string>();
  return leads.filter(({ kind, file, ranges }) => {
    if (kind !== "definition") return true;
    const text = ranges.flatMap((range) => linesIn(file.newLines, range)).join("\n");
    return remember(firstWithText, text, () => file.path) === file.path;
  });
}

/** The best leads that fit. Lines that are shown already, as in `given`, cost nothing. */
export function chooseLeads(
  leads: readonly Lead[],
  { wanted, room }: EvidenceBudget,
  given: readonly Pick<Lead, "file" | "ranges">[] = [],
): Evidence {
  const shown = new Map<string, Set<number>>();
  const show = ({ file, ranges }: Pick<Lead, "file" | "ranges">): void =>
    void shown.set(file.path, new Set([...(shown.get(file.path) ?? []), ...numbersIn(file, ranges)]));
  given.forEach(show);

  function tokensOf(file: ShownFile, ranges: readonly LineRange[]): number {
    const fresh = new Set(numbersIn(file, ranges).filter((line) => !shown.get(file.path)?.has(line)));
    const removed = file.edits
      .filter(({ newStart }) => fresh.has(newStart))
      .flatMap(({ oldStart, oldCount }) => file.oldLines.slice(oldStart - 1, oldStart - 1 + oldCount));
    const sizes = [...[...fresh].map((line) => file.newLines[line - 1] ?? ""), ...removed].map((text) =>
      Buffer.byteLength(text),
    );
    if (sizes.some((size) => size > LONGEST_LINE)) return Infinity;
    const heading = fresh.size === 0 ? 0 : HEADING_BYTES + (shown.has(file.path) ? 0 : file.path.length);
    return (heading + sum(sizes) + GUTTER_BYTES * sizes.length) / BYTES_IN_A_TOKEN;
  }

  const chosen: Lead[] = [];
  let [spent, onContracts] = [0, 0];
  for (const lead of withoutTwins(
    leads.filter(({ worth }) => worth >= LEAST_WORTH).sort((a, b) => b.worth - a.worth),
  )) {
    const { file, ranges, brief } = lead;
    const isContract = lead.worth > WORTH_OF_A_MUST;
    const left = Math.min(room - spent - onContracts, isContract ? TOKENS_FOR_CONTRACTS - onContracts : wanted - spent);
    const fitting = [ranges, brief ?? ranges].find((some) => tokensOf(file, some) <= Math.max(0, left));
    if (!fitting) continue;
    if (isContract) onContracts += tokensOf(file, fitting);
    else spent += tokensOf(file, fitting);
    show({ file, ranges: fitting });
    chosen.push({ ...lead, ranges: fitting });
  }
  return chosen;
}

export function evidenceFor(batch: Batch, leads: Leads, budget: EvidenceBudget): Evidence {
  const own = batch.flatMap(({ diff, edits }) =>
    (leads.get(diff) ?? []).filter(({ concerns }) => edits.length === 0 || edits.some(concerns)),
  );
  // The rest of a file whose other edits are in other batches would show those as if they were old code.
  const parts = batch.filter(({ diff, edits }) => edits !== diff.edits);
  const isSound = ({ file, ranges, kind }: Lead): boolean =>
    kind !== "surroundings" ||
    !parts.some(({ diff }) => diff.path === file.path) ||
    numbersIn(file, ranges).length < file.newLines.length;
  return chooseLeads(
    own.filter(isSound),
    budget,
    batch.map(({ diff, ranges }) => ({ file: diff, ranges })),
  );
}

/** A gap of a line or two costs as much to mark as to show, and leaves a reader in doubt. */
function withoutSmallGaps(file: ShownFile, ranges: readonly LineRange[]): LineRange[] {
  const lines = [0, ...numbersIn(file, ranges).sort((a, b) => a - b), file.newLines.length + 1];
  const gaps = lines.slice(1).map((next, index) => ({ line: (lines[index] ?? 0) + 1, endLine: next - 1 }));
  const isSmall = (gap: LineRange): boolean =>
    lengthOf(gap) > 0 && lengthOf(gap) <= 2 && linesIn(file.newLines, gap).join("").length <= SMALL_GAP_LENGTH;
  return [...ranges, ...gaps.filter(isSmall)];
}

function notesOn(file: ShownFile, ranges: readonly LineRange[], leads: Evidence): string[] {
  const isWhole = file.newLines.length > 0 && numbersIn(file, ranges).length === file.newLines.length;
  const notes = leads.flatMap(({ kind, note }) => (note && !(isWhole && kind === "imports") ? shownPath(note) : []));
  return [...(isWhole ? ["whole file"] : []), ...unique(notes).slice(0, MOST_NOTES)];
}

/** The batch's hunks, each file in one listing with the evidence that comes from it. */
export function renderChange(batch: Batch, evidence: Evidence): string {
  const byFile = groupBy(evidence, ({ file }) => file.path);
  const listings = batch.map(({ diff, edits, ranges, text }) => {
    const leads = byFile.get(diff.path);
    if (!leads) return text;
    const all = withoutSmallGaps(diff, [...ranges, ...leads.flatMap((lead) => lead.ranges)]);
    const notes = diff.before
      ? notesOn(
          diff,
          all,
          leads.filter(({ kind }) => kind !== "definition"),
        )
      : [];
    return `${describeDiff(diff, notes)}\n${renderLines({ ...diff, edits }, all)}`;
  });
  return paragraphs(...listings);
}

/** One listing for each file, under a heading that says why it is shown. */
export function renderEvidence(evidence: Evidence): string {
  const listings = [...groupBy(evidence, ({ file }) => file.path).values()].flatMap((leads) => {
    const file = leads[0]?.file;
    if (!file) return [];
    const ranges = withoutSmallGaps(
      file,
      leads.flatMap((lead) => lead.ranges),
    );
    return `Related: ${shownPath(file.path)} (${notesOn(file, ranges, leads).join(", ")})\n${renderLines(file, ranges)}`;
  });
  return paragraphs(...listings);
}

/** For `--dry-run`: each file, the lines that are shown of it beyond the hunks, and why. */
export function listEvidence(batch: Batch, evidence: Evidence): { file: string; lines: number; reasons: string[] }[] {
  return [...groupBy(evidence, ({ file }) => file.path)].flatMap(([path, leads]) => {
    const hunks = new Set(batch.flatMap(({ diff, ranges }) => (diff.path === path ? numbersIn(diff, ranges) : [])));
    const added = (lead: Lead): number[] => numbersIn(lead.file, lead.ranges).filter((line) => !hunks.has(line));
    const adding = leads.filter((lead) => added(lead).length > 0);
    const reasons = unique(
      adding.map(({ kind, note }) => (kind === "imports" ? "imports" : (note ?? "around the change"))),
    );
    return adding.length > 0 ? { file: path, lines: unique(adding.flatMap(added)).length, reasons } : [];
  });
}
