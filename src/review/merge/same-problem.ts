import { type Account, createReader, overlap } from "./meaning.ts";

/** How alike in meaning two findings must be to count as one problem. */
export const LIKENESS = {
  /** With no file named, the names in a text are all that says where it is, and sharing them means more. */
  unplaced: 0.19,
  /** Different problems at one place speak of the same code, so they too sound alike. */
  placed: 0.28,
};

/** Whether two findings at one place describe the same problem. */
export function isSameProblem(a: Account, b: Account): boolean {
  const meaningOf = createReader();
  return overlap(meaningOf(a), meaningOf(b)) >= LIKENESS.placed;
}
