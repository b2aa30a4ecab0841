import { sum } from "../../base/collections.ts";
import { collapseSpaces, splitLines } from "../../base/text/text.ts";
import { createReader, type Meaning, overlap } from "../meaning/meaning.ts";
import type { KnownFinding } from "./follow.ts";

/** The cosine that the words beyond the code must reach, and the share of one title that the other account must hold. */
const MIN_LIKENESS = 0.55;
const MIN_TITLE_SHARE = 0.65;

/** The lines that a fix takes out and puts in, however many untouched ones were quoted with them. */
function editOf(quote: string, fix: string): string {
  const linesOf = (text: string): string[] => splitLines(text).map(collapseSpaces);
  const [before, after] = [linesOf(quote), linesOf(fix)];
  const edit = [before.filter((line) => !after.includes(line)), after.filter((line) => !before.includes(line))];
  return JSON.stringify(edit.flat().length > 0 ? edit : after);
}

export const haveSameFix = (a: KnownFinding, b: KnownFinding): boolean =>
  Boolean(a.fix && b.fix) && editOf(a.quote ?? "", a.fix ?? "") === editOf(b.quote ?? "", b.fix ?? "");

const termsWhere = (meaning: Meaning, test: (term: string) => boolean): Meaning =>
  new Map([...meaning].filter(([term]) => test(term)));

const shareIn = (part: Meaning, whole: Meaning): number =>
  sum([...termsWhere(part, (term) => whole.has(term)).values()]) / sum([...part.values()]);

/** Whether two accounts of the same lines plainly tell one problem. Words that are only somewhat alike do not show that. */
export const isRewording = (a: KnownFinding, b: KnownFinding): boolean =>
  isAlike(a, b) || (Boolean(a.english || b.english) && isAlike({ ...a, ...a.english }, { ...b, ...b.english }));

function isAlike(a: KnownFinding, b: KnownFinding): boolean {
  const meaningOf = createReader();
  const code = meaningOf({ title: a.quote ?? "", description: b.quote ?? "" }, a);
  const [first, second] = [a, b].map((finding) => {
    const title = meaningOf({ title: finding.title, description: "" }, finding);
    // Any two findings on one line use its names, so those say nothing of whether they are one problem.
    const isBeyondCode = (term: string): boolean => !code.has(term);
    return {
      names: termsWhere(title, (term) => code.has(term)),
      title: termsWhere(title, isBeyondCode),
      whole: termsWhere(meaningOf({ title: finding.title, description: finding.description }), isBeyondCode),
    };
  });
  if (!first || !second) return false;
  // "`user` may be null" and "`order` may be null" are two problems.
  if (shareIn(first.names, second.names) < 1 && shareIn(second.names, first.names) < 1) return false;
  const cosine =
    overlap(first.whole, second.whole) /
    Math.sqrt(overlap(first.whole, first.whole) * overlap(second.whole, second.whole));
  return (
    cosine >= MIN_LIKENESS &&
    (shareIn(first.title, second.whole) >= MIN_TITLE_SHARE || shareIn(second.title, first.whole) >= MIN_TITLE_SHARE)
  );
}
