import { createReader, overlap } from "../../review/merge/meaning.ts";
import { collapseSpaces } from "../../text.ts";
import type { Tracked } from "./tracked.ts";

/** About one word in common. */
const FAINT_LIKENESS = 0.03;

/** Undefined unless both have a fix. */
export const haveSameFix = (a: Tracked, b: Tracked): boolean | undefined =>
  a.fix === null || b.fix === null ? undefined : collapseSpaces(a.fix) === collapseSpaces(b.fix);

export function shareWords(a: Tracked, b: Tracked): boolean {
  const meaningOf = createReader();
  return overlap(meaningOf(a), meaningOf(b)) >= FAINT_LIKENESS;
}

/** Each title names a kind of defect, such as a leak or a race, of which the other finding says nothing. */
export function nameOtherDefects(a: Tracked, b: Tracked): boolean {
  const meaningOf = createReader();
  function isNewTo({ title }: Tracked, other: Tracked): boolean {
    const terms = [...meaningOf({ title, description: "" }).keys()];
    // Any defect can end in a crash.
    const kinds = terms.filter((term) => term.startsWith("kind:") && term !== "kind:crash");
    const told = meaningOf(other);
    return kinds.length > 0 && !kinds.some((kind) => told.has(kind));
  }
  return isNewTo(a, b) && isNewTo(b, a);
}
