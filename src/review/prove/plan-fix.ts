import { groupBy } from "../../base/collections.ts";
import { decodeText, splitLines } from "../../base/text/text.ts";
import { applyFixes, REFUSALS } from "../../code/fix/apply-fix.ts";
import type { ProofEdit } from "../../finding/report.ts";
import type { Problem } from "./languages/language.ts";
import type { WantedEdit, WrittenTest } from "./read-test.ts";
import type { Subject } from "./subject.ts";

export type PlannedFix = Readonly<{ edits: readonly ProofEdit[]; files: ReadonlyMap<string, Buffer> }>;

const MOST_EDITS = 8;

/** A fix mends the code. One that edits a test, or the runner's settings, could make any test pass. */
const mayEdit = ({ language, finding }: Subject, file: string): boolean =>
  file === finding.file ||
  (language.source.test(file) && !language.test.test(file) && !/(conftest|[.]config|rc)\.\w+$/.test(file));

async function locate(subject: Subject, edit: WantedEdit): Promise<ProofEdit | Problem> {
  const bytes = mayEdit(subject, edit.file) && (await subject.bench.bytesOf("after", edit.file));
  if (!bytes) return { problem: `${edit.file} is no source file that a fix may edit` };
  const [lines, quoted] = [splitLines(decodeText(bytes)), splitLines(edit.quote)];
  const [start, another] = [...lines.keys()].filter((at) =>
    quoted.every((text, offset) => lines[at + offset] === text),
  );
  if (start === undefined || another !== undefined)
    return { problem: `an edit's quote must be whole lines that stand exactly once in ${edit.file}` };
  return { ...edit, quote: quoted.join("\n"), line: start + 1 };
}

/** The fix to try: the one that came with the test, or else the finding's own. Undefined if there is none. */
export async function planFix(subject: Subject, test: WrittenTest): Promise<PlannedFix | Problem | undefined> {
  const { file, line, quote, deleted, unmatched } = subject.finding;
  if (test.edits.length > MOST_EDITS) return { problem: `it has more than ${MOST_EDITS} edits` };
  const fix = test.fix ?? (test.edits.length === 0 ? subject.finding.fix : null);
  const edits: ProofEdit[] =
    fix !== null && quote && line && !deleted && !unmatched ? [{ file, line, quote, fix }] : [];
  for (const wanted of test.edits) {
    const edit = await locate(subject, wanted);
    if ("problem" in edit) return edit;
    edits.push(edit);
  }
  const files = new Map<string, Buffer>();
  for (const [path, own] of groupBy(edits, (edit) => edit.file)) {
    const original = (await subject.bench.bytesOf("after", path)) ?? Buffer.alloc(0);
    const { bytes, outcomes } = await applyFixes(path, original, own);
    const refusal = outcomes.find((outcome) => outcome !== "applied");
    if (refusal) return { problem: REFUSALS[refusal] };
    files.set(path, bytes);
  }
  return edits.length > 0 ? { edits, files } : undefined;
}
