import type { Break } from "../../finding/impact.ts";
import { isFixture } from "../languages/paths.ts";
import { contains, type Outline } from "../outline/outline.ts";

type Wording = Readonly<{ title: string; description: string; impact: string }> & Pick<Break, "cause">;

export const breakAt = ({ path }: Outline, line: number, wording: Wording): Break => ({
  ...{ severity: "critical", confidence: "high", category: "bug" },
  ...wording,
  ...{ file: path, line, endLine: null, alsoAt: [], quote: null, fix: null },
});

/** Whether a failure on this line may be meant or handled, or the line may have been misread. */
export function isExcused(outline: Outline, line: number): boolean {
  const { path, text, language, errors } = outline;
  if (!language.certainty || isFixture(path)) return true;
  // No `try` catches an error of the compiler.
  const guards = language.certainty.checkedAt(outline) === "compile" ? [] : outline.guards;
  const lines = text.split("\n", line);
  const end = lines.join("\n").length;
  const start = end - (lines.at(-1)?.trimStart().length ?? 0);
  if (
    errors.some((error) => error.start <= end && error.end >= start) ||
    guards.some((guard) => contains(guard, start))
  )
    return true;
  // A suppression reaches over comments and empty lines to the next line of code.
  const previousCode = lines.slice(0, -1).findLastIndex((above) => !/^\s*($|\/\/|#|\{?\/\*|\*)/.test(above));
  return lines.slice(Math.max(0, previousCode)).some((near) => language.certainty?.suppression?.test(near));
}
