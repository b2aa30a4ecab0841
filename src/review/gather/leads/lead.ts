import type { LineRange } from "../../../base/text/enclosing.ts";
import type { Edit } from "../../../git/change/file-diff.ts";
import type { ShownFile } from "../../source/hunks.ts";

/** Code that a careful reviewer would open beside a changed file. */
export type Lead = Readonly<{
  kind: "surroundings" | "imports" | "definition" | "caller";
  file: ShownFile;
  ranges: readonly LineRange[];
  /** What to show where `ranges` do not fit. */
  brief?: readonly LineRange[] | undefined;
  /** Why it is shown, for a heading: "defines total". */
  note?: string | undefined;
  /** The higher, the sooner it would be opened. */
  worth: number;
  /** Whether it bears on this edit. A long file's edits are spread over batches. */
  concerns: (edit: Edit) => boolean;
}>;

/** Below this a lead is not worth its tokens, however many are left. */
export const LEAST_WORTH = 2.2;
/** Callers that are worth more than this have a budget of their own. */
export const WORTH_OF_A_MUST = 10;

/** A removal touches the lines on both sides of it. */
export const touches = ({ newStart, newCount }: Edit, { line, endLine }: LineRange): boolean =>
  newStart <= endLine + Number(newCount === 0) && newStart + Math.max(1, newCount) > line;

export const lengthOf = ({ line, endLine }: LineRange): number => endLine - line + 1;
