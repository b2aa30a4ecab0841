import type { Command } from "commander";
import { findInReview, loadLastReview } from "../../../flows/local/store/last-review.ts";
import { openRepository } from "../../../git/repository.ts";
import { withoutLogCommands } from "../../../render/log-text.ts";
import { screenOf } from "../../../render/terminal/screen.ts";
import { writeResult } from "../terminal/output.ts";

export function addShowCommand(program: Command): void {
  program
    .command("show")
    .description("Print findings of the last review in full, without asking a reviewer")
    .argument("[ids...]", "findings, by id or the start of one (default: all)")
    .action(show);
}

async function show(ids: readonly string[]): Promise<void> {
  const repo = await openRepository(process.cwd(), process.env);
  const review = await loadLastReview(repo);
  const findings = ids.length > 0 ? findInReview(review, ids) : review.findings;
  const { renderTerminalFindings } = await import("../../../render/terminal/terminal-report.ts");
  const view = { ...screenOf(process.stdout, process.env), folder: repo.prefix, hints: true };
  await writeResult(withoutLogCommands(renderTerminalFindings(findings, view)) || "The last review left no finding.");
}
