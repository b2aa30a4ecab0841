import { PROSE_FILE, SOURCE_FILE, TEST_FILE } from "../../base/files/file-kinds.ts";
import { changedLinesOf, type FileDiff } from "../../git/change/file-diff.ts";
import { linesIn, newRangeOf, removedBy } from "../source/hunks.ts";

const SENSITIVE_PATH =
  /auth|login|session|passw|secret|token|crypt|secur|permission|polic|admin|pay|billing|migrat|sql|upload|workflows\/|dockerfile/i;
const SENSITIVE_CODE =
  /\b(eval|exec|spawn|system|subprocess|query|innerHTML|unsafe|deserialize|pickle|password|token|mutex|lock|transaction|unlink|chmod)\b/i;

function kindWeight(path: string): number {
  if (PROSE_FILE.test(path)) return 0;
  if (TEST_FILE.test(path)) return 10;
  return SOURCE_FILE.test(path) ? 30 : 20;
}

/** Source before settings before tests before prose; within a kind, what touches trust or data first. */
function riskOf(diff: FileDiff): number {
  const touched = diff.edits.flatMap((edit) => [...removedBy(diff, edit), ...linesIn(diff.newLines, newRangeOf(edit))]);
  return (
    kindWeight(diff.path) +
    (SENSITIVE_PATH.test(diff.path) ? 6 : 0) +
    (touched.some((line) => SENSITIVE_CODE.test(line)) ? 3 : 0) +
    (diff.before ? 1 : 0) -
    (diff.after ? 0 : 15) +
    Math.log10(1 + changedLinesOf(diff.edits)) / 2
  );
}

export const riskiestFirst = (diffs: readonly FileDiff[]): FileDiff[] =>
  diffs
    .map((diff) => ({ diff, risk: riskOf(diff) }))
    .sort((a, b) => b.risk - a.risk)
    .map(({ diff }) => diff);
