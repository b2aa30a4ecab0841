import { createReader, overlap } from "../../review/merge/meaning.ts";
import { LIKENESS } from "../../review/merge/same-problem.ts";
import { collapseSpaces, splitLines } from "../../text.ts";
import type { Tracked } from "./tracked.ts";

/** About one word in common. */
const FAINT_LIKENESS = 0.03;

/** The lines that a fix takes out and puts in, however many untouched ones were quoted with them. */
function editOf(quote: string, fix: string): string {
  const linesOf = (text: string): string[] => splitLines(text).map(collapseSpaces);
  const [before, after] = [linesOf(quote), linesOf(fix)];
  const edit = [before.filter((line) => !after.includes(line)), after.filter((line) => !before.includes(line))];
  return JSON.stringify(edit.flat().length > 0 ? edit : after);
}

/** Undefined unless both have a fix. */
export function haveSameFix(a: Tracked, b: Tracked): boolean | undefined {
  if (a.fix === null || b.fix === null) return undefined;
  return (
    collapseSpaces(a.fix) === collapseSpaces(b.fix) || editOf(a.quote ?? "", a.fix) === editOf(b.quote ?? "", b.fix)
  );
}

/** Any two findings on one line use its names, so those say little of whether they are one problem. */
function likenessBeyondCode(a: Tracked, b: Tracked): number {
  const meaningOf = createReader();
  const code = meaningOf({ title: a.quote ?? "", description: b.quote ?? "" });
  return overlap(new Map([...meaningOf(a)].filter(([term]) => !code.has(term))), meaningOf(b));
}

/** Its title names a kind of defect, such as a leak or a race, of which the other finding says nothing. */
function namesNewDefect({ title }: Tracked, other: Tracked): boolean {
  const meaningOf = createReader();
  const terms = [...meaningOf({ title, description: "" }).keys()];
  // Any defect can end in a crash.
  const kinds = terms.filter((term) => term.startsWith("kind:") && term !== "kind:crash");
  const told = meaningOf(other);
  return kinds.length > 0 && !kinds.some((kind) => told.has(kind));
}

export function isFaintlyLike(now: Tracked, old: Tracked): boolean {
  const meaningOf = createReader();
  const likeness = namesNewDefect(now, old) ? likenessBeyondCode(now, old) : overlap(meaningOf(now), meaningOf(old));
  return likeness >= FAINT_LIKENESS;
}

/** Whether two findings that may sound alike are still two problems. */
export function areOtherDefects(a: Tracked, b: Tracked): boolean {
  const isSameFix = haveSameFix(a, b);
  if (isSameFix || a.title === b.title) return false;
  if (namesNewDefect(a, b) && namesNewDefect(b, a)) return true;
  const isOnSameCode = a.mark.all === b.mark.all;
  const differ = isSameFix === false || a.category !== b.category;
  return isOnSameCode && differ && likenessBeyondCode(a, b) < LIKENESS.placed / 2;
}
