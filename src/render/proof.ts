import { countOf } from "../base/text/text.ts";
import type { Proof } from "../finding/report.ts";

/** What came of the proof, in a sentence or two. It holds foreign text. */
export function describeProof({ status, reason, edits, neighbours }: Proof): string {
  if (status !== "reproduced") return `${status === "not-run" ? "not run" : "not reproduced"}. ${reason ?? ""}`.trim();
  const caveat = reason ? ` ${reason}` : "";
  if (edits.length === 0)
    return `reproduced. The test fails on this change, and passes before it. No fix was shown to work.${caveat}`;
  const others =
    neighbours > 0
      ? `${countOf(neighbours, "neighbouring test")} still ${neighbours > 1 ? "pass" : "passes"}`
      : "no neighbouring test could be run";
  return `reproduced. The test fails on this change, and passes with the fix; ${others}.${caveat}`;
}

const quoted = (word: string): string => (/^[\w@./=,:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** For a POSIX shell at the repository's root. */
export const commandOf = ({ folder, command }: Proof): string =>
  (folder ? `cd ${quoted(folder)} && ` : "") + command.map(quoted).join(" ");

/** The start of the output, which holds the assertion that failed. */
export function failureLines({ output }: Proof, most: number): string[] {
  const lines = output.split("\n").filter((line) => line.trim());
  return lines.length > most ? [...lines.slice(0, most), "…"] : lines;
}
