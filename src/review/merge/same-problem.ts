import { stemmer } from "stemmer";
import type { Claim } from "../../report/report.ts";

type Account = Pick<Claim, "title" | "description">;

const wordsOf = ({ title, description }: Account): Set<string> =>
  new Set((`${title} ${description}`.match(/[A-Z]?[a-z]{3,}|[A-Z]{2,}/g) ?? []).map((word) => stemmer(word)));

/** Whether two findings at one place describe the same problem. */
export function isSameProblem(a: Account, b: Account): boolean {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return a.title === b.title || shared / Math.sqrt(first.size * second.size) >= 0.4;
}
