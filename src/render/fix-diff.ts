import { diffArrays } from "diff";
import { linesOfFix } from "../finding/fix-lines.ts";
import type { Claim } from "../finding/report.ts";

export type DiffLine = Readonly<{ sign: "-" | "+" | " "; text: string }>;

/** A finding's fix as the lines of a diff. Empty if it has none. */
export function fixDiff({ quote, fix }: Pick<Claim, "quote" | "fix">): DiffLine[] {
  if (fix === null) return [];
  const { before, after } = linesOfFix(quote ?? "", fix);
  return diffArrays(quote === null ? [] : before, after).flatMap(({ added, removed, value }) =>
    value.map((text): DiffLine => ({ sign: (added && "+") || (removed && "-") || " ", text })),
  );
}
