import { groupBy } from "../../../base/collections.ts";
import { TEST_FILE } from "../../../base/files/file-kinds.ts";
import { depthOf, functionsAround, type LineRange, widened } from "../../../base/text/enclosing.ts";
import type { ImpactSymbol } from "../../../finding/impact.ts";
import type { Place } from "../../../finding/report.ts";
import type { Edit, FileDiff } from "../../../git/change/file-diff.ts";
import { linesIn, newRangeOf, removedBy, type ShownFile } from "../../source/hunks.ts";
import { type Lead, lengthOf, touches } from "./lead.ts";

export type CallSite = Place & Readonly<{ symbol: ImpactSymbol }>;
export type CallerLead = Lead & Readonly<{ site: CallSite }>;

const LINES_AROUND_CALL = 7;
const LONG_FACTORY = 60;
const SHORT_CALLER = 20;

/** A new signature or a removal can break any caller. A new body breaks few. */
export const changesContract = ({ change }: ImpactSymbol): boolean => change !== "body";

export const isCallerLead = (lead: Lead): lead is CallerLead => lead.kind === "caller";

/** The first of each group, then the second of each, and so on. */
export function interleave<T>(groups: Iterable<readonly T[]>): T[] {
  const turns = [...groups].flatMap((group) => group.map((item, turn) => ({ item, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}

/** Varied across folders and files, and code before its tests. */
export function sitesOf(symbol: ImpactSymbol): CallSite[] {
  const byFile = interleave(groupBy(symbol.callers, (caller) => caller.file).values());
  const varied = interleave(groupBy(byFile, (caller) => caller.file.replace(/[^/]*$/, "")).values());
  return varied
    .sort((a, b) => Number(TEST_FILE.test(a.file)) - Number(TEST_FILE.test(b.file)))
    .map((caller) => ({ ...caller, symbol }));
}

/** The function that makes the call, or of a long one its header and the lines nearby. */
export function aroundCall({ newLines }: ShownFile, line: number): LineRange[] {
  const call = { line, endLine: line };
  const [caller] = functionsAround(newLines, call, depthOf(linesIn(newLines, call)));
  const near = widened(call, LINES_AROUND_CALL);
  if (!caller || caller.endLine < line) return [near];
  if (lengthOf(caller) <= SHORT_CALLER) return [caller];
  const inside = { line: Math.max(near.line, caller.line), endLine: Math.min(near.endLine, caller.endLine) };
  return [{ line: caller.line, endLine: caller.line }, inside];
}

/** A definition may also change by an edit outside it, such as to a list of exports. Then it goes with every edit. */
function concernOf({ before, after }: ImpactSymbol, diff: FileDiff): Lead["concerns"] {
  const isInside = (edit: Edit): boolean =>
    after
      ? touches(edit, after)
      : before !== undefined && edit.oldStart <= before.endLine && edit.oldStart + edit.oldCount > before.line;
  return diff.edits.some(isInside) ? isInside : () => true;
}

/** An annotation, or a name in a table of routes or handlers, does nothing that a new body could break. */
function onlyMentions(text: string, { name, after }: ImpactSymbol, diff: FileDiff): boolean {
  const header = after ? linesIn(diff.newLines, after).find((line) => line.includes(name)) : undefined;
  if (/\b(class|interface|type|struct|enum|trait|module|record)\s/.test(header?.split(name)[0] ?? "")) return true;
  const isFunction = header?.includes("(") && !diff.path.endsWith(".rb");
  return isFunction === true && !/[(`<]/.test(text);
}

/** A long function that sets up handlers does the same for its caller when only a handler's body changes. */
function changesOnlyInner({ change, after }: ImpactSymbol, diff: FileDiff): boolean {
  if (change !== "body" || !after || lengthOf(after) <= LONG_FACTORY) return false;
  const isNested = (edit: Edit): boolean => {
    const range = newRangeOf(edit);
    const around = functionsAround(
      diff.newLines,
      range,
      depthOf([...linesIn(diff.newLines, range), ...removedBy(diff, edit)]),
    );
    return around.filter(({ line }) => line >= after.line).length > 1;
  };
  return diff.edits.filter((edit) => touches(edit, after)).every(isNested);
}

/** `turn` counts the sites of the same definition that come before this one. */
export function callerLead(site: CallSite, turn: number, file: ShownFile, diff: FileDiff): CallerLead {
  const { symbol, line } = site;
  const isSlight =
    TEST_FILE.test(file.path) ||
    onlyMentions(file.newLines[line - 1] ?? "", symbol, diff) ||
    changesOnlyInner(symbol, diff);
  const ofContract = isSlight ? 5 / (1 + turn) : 12 - turn / 10;
  const worth = changesContract(symbol) ? ofContract : (isSlight ? 2.4 : 7) / (1 + turn / 3);
  const note = `uses ${symbol.name} on line ${line}`;
  const brief = [widened({ line, endLine: line })];
  return {
    kind: "caller",
    site,
    file,
    ranges: aroundCall(file, line),
    brief,
    note,
    worth,
    concerns: concernOf(symbol, diff),
  };
}
