import type { Claim } from "../../finding/report.ts";
import type { ShownFile } from "../source/hunks.ts";

/** With a smaller share of words in common, the line number that the reviewer gave is the better guide. */
const MIN_SHARED = 0.5;
const MOST_QUOTED_LINES = 10;

const wordsOf = (text: string): Set<string> => new Set(text.slice(0, 500).match(/[\p{L}\d_$]+/gu));

function sharedWords(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared < 2 ? 0 : (2 * shared) / (a.size + b.size);
}

/** Where to show a claim whose quote is not in its file: on the line most like it, the one it names, or the first edit. */
export function nearestLine({ quote, line }: Pick<Claim, "quote" | "line">, file: ShownFile): number {
  const count = file.newLines.length;
  const named = line !== null && line <= count ? line : Math.max(1, Math.min(file.edits[0]?.newStart ?? 1, count));
  const quoted = (quote ?? "").split("\n", MOST_QUOTED_LINES).map(wordsOf);
  const alike = file.newLines.flatMap((text, index) => {
    const words = wordsOf(text);
    const share = Math.max(...quoted.map((own) => sharedWords(own, words)));
    return share >= MIN_SHARED ? { line: index + 1, share } : [];
  });
  alike.sort((a, b) => b.share - a.share || Math.abs(a.line - named) - Math.abs(b.line - named));
  return alike[0]?.line ?? named;
}
