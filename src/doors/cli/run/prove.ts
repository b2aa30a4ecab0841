import { countOf } from "../../../base/text/text.ts";
import { isReproduced } from "../../../finding/proof.ts";
import { proveLastReview } from "../../../flows/local/prove.ts";
import { withoutLogCommands } from "../../../render/log-text.ts";
import { renderTerminalReport } from "../../../render/terminal/terminal-report.ts";
import { askSeating } from "../terminal/ask-seating.ts";
import { tellLine } from "../terminal/lines.ts";
import { EXIT, isInteractive, writeResult } from "../terminal/output.ts";
import { screenFor, showReport } from "../terminal/print-report.ts";
import { showProgress } from "../terminal/progress.ts";

export async function runProve(ids: readonly string[], given: object): Promise<void> {
  const progress = showProgress();
  const { report, config } = await proveLastReview({
    ...{ cwd: process.cwd(), env: process.env, ids, given, onProgress: progress.listener },
    confirm: isInteractive() ? askSeating : undefined,
  }).finally(progress.stop);
  const { findings } = report;
  const reproduced = findings.filter(isReproduced).length;
  if (findings.length > 0 && findings.every(({ proof }) => proof?.status === "not-run"))
    process.exitCode = EXIT.notReviewed;
  if (config.settings.format !== "text") return showReport(report, config, true);
  if (findings.length === 0) return tellLine("The last review has no finding that waits for a proof.");
  const view = { ...screenFor(config), folder: config.repo?.prefix ?? "", hints: true };
  const outcome = `Reproduced ${reproduced} of ${countOf(findings.length, "finding")}.`;
  await writeResult(withoutLogCommands(renderTerminalReport(report, view, outcome)), config.settings.output);
}
