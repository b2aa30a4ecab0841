import { z } from "zod";
import type { Finding } from "../../report/report.ts";
import { contextOf, depthOf } from "../../review/material/enclosing.ts";
import { collapseSpaces } from "../../text.ts";
import { digest } from "./digest.ts";

/** Finds a finding's code again in a later version. It holds hashes, as the code may be long or hold a secret. */
export const CODE_MARK = z.object({
  /** Its lines, with `lead` lines before them. */
  first: z.string(),
  all: z.string(),
  count: z.int().positive(),
  lead: z.int().nonnegative(),
  /** The function around them, or null if there is none. A fix often adds a guard and leaves the lines alone. */
  scope: z.string().nullable(),
});
export type CodeMark = Readonly<z.infer<typeof CODE_MARK>>;

const NOT_CODE = /^(\/\/|\/\*|\*( |\/|$)|#( |$)|-- |$)/;

const digestOf = (lines: readonly string[]): string => digest(lines.map(collapseSpaces));

function scopeOf(lines: readonly string[], start: number, count: number): string | null {
  const range = { line: start + 1, endLine: start + count };
  const [, ...around] = contextOf(lines, range, depthOf(lines.slice(start, start + count)));
  const code = around.flatMap(({ line, endLine }) => lines.slice(Math.max(0, line - 1), endLine));
  return around.length > 0 ? digestOf(code.filter((text) => !NOT_CODE.test(text.trim()))) : null;
}

export function markCode(lines: readonly string[], finding: Pick<Finding, "line" | "endLine" | "deleted">): CodeMark {
  const line = finding.line ?? 1;
  // Deleted code is marked by the lines on both sides of the gap, which putting it back would part.
  const lead = finding.deleted && line > 1 ? 1 : 0;
  const start = line - 1 - lead;
  const count = lead + (finding.deleted ? 1 : Math.max(1, (finding.endLine ?? line) - line + 1));
  const own = lines.slice(start, start + count);
  return { first: digestOf(own.slice(0, 1)), all: digestOf(own), count, lead, scope: scopeOf(lines, start, count) };
}

/** `isUnchanged`: the function around the lines is the same too. */
export type Sighting = Readonly<{ line: number; isUnchanged: boolean }>;

/** Returns a search of these lines. Of several copies it takes an unchanged one, and then the nearest. */
export function markFinder(lines: readonly string[]): (mark: CodeMark, near: number) => Sighting | undefined {
  // One past the end, for a deletion that left nothing behind.
  const digests = [...lines.map((line) => digestOf([line])), digestOf([])];
  return ({ first, all, count, lead, scope }, near) => {
    const starts = digests.flatMap((text, start) =>
      text === first && digestOf(lines.slice(start, start + count)) === all ? start : [],
    );
    starts.sort((a, b) => Math.abs(a + 1 + lead - near) - Math.abs(b + 1 + lead - near));
    const unchanged = starts.find((start) => scopeOf(lines, start, count) === scope);
    const start = unchanged ?? starts[0];
    return start === undefined ? undefined : { line: start + 1 + lead, isUnchanged: unchanged !== undefined };
  };
}
