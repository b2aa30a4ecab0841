import { loadDismissals } from "../../../flows/local/store/dismissals.ts";
import {
  findInReview,
  loadLastReview,
  type SavedFinding,
  withoutNotes,
} from "../../../flows/local/store/last-review.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { printableJson, withoutLogCommands } from "../../../render/log-text.ts";
import { hang, joinBlocks, prose } from "../../../render/terminal/layout.ts";
import { paint, screenOf } from "../../../render/terminal/screen.ts";
import { renderTerminalFindings, renderTerminalReport, type View } from "../../../render/terminal/terminal-report.ts";
import { tellLine } from "../terminal/lines.ts";
import { writeResult } from "../terminal/output.ts";

export const fullView = (repo: Repository): View => ({
  ...screenOf(process.stdout, process.env),
  folder: repo.prefix,
  hints: true,
  inFull: true,
});

export async function runShow(ids: readonly string[], asJson: boolean): Promise<void> {
  const repo = await openRepository(process.cwd(), process.env);
  const review = await loadLastReview(repo);
  const saved = ids.length > 0 ? findInReview(review, ids) : review.findings;
  const findings = saved.map(withoutNotes);
  // The gate and earlier versions keep the findings alone.
  const report = ids.length === 0 && review.report ? { ...review.report, findings } : undefined;
  if (asJson) return writeResult(printableJson(report ?? { findings }));
  const view = fullView(repo);
  const text = report
    ? renderTerminalReport(report, view)
    : joinBlocks(
        saved.flatMap((finding) => [[renderTerminalFindings([finding], view)], conversationOf(finding, view)]),
      );
  await writeResult(withoutLogCommands(text) || "The last review left no finding.");
  const dismissed = (await loadDismissals(repo, tellLine)).filter(({ id }) => saved.some((shown) => shown.id === id));
  if (dismissed.length > 0) tellLine(`Note: Dismissed since this review: ${dismissed.map(({ id }) => id).join(", ")}.`);
}

const conversationOf = ({ conversation = [] }: SavedFinding, view: View): string[] =>
  conversation.flatMap(({ author, text }) =>
    hang(view, `  ${paint(view, "bold", author ? "Asked: " : "Answer:")} `, prose(view, text)),
  );
