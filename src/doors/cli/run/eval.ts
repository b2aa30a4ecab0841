import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { QuorumError } from "../../../base/errors.ts";
import { countOf, listOf } from "../../../base/text.ts";
import { CHECKS } from "../../../finding/report.ts";
import { evaluate } from "../../../flows/eval/evaluate.ts";
import { readCases } from "../../../flows/eval/read-cases.ts";
import { renderScoreTable } from "../../../flows/eval/score-table.ts";
import { printableJson, withoutLogCommands } from "../../../render/log-text.ts";
import { parseSeat } from "../../../reviewers/kinds.ts";
import { seatReviewers } from "../../../reviewers/seating.ts";
import { wholeNumber } from "../../../settings/options/option.ts";
import { loadSettingsHere } from "../config/view.ts";
import { tellLine } from "../terminal/lines.ts";
import { EXIT, isInteractive, writeResult } from "../terminal/output.ts";
import { screenFor } from "../terminal/print-report.ts";

export type EvalFlags = Readonly<{ judge?: string; limit?: string; format?: string }>;

export async function runEval(paths: readonly string[], flags: EvalFlags, given: object): Promise<void> {
  const config = await loadSettingsHere(given);
  const { dryRun, format, output } = config.settings;
  if (dryRun) throw new QuorumError("`quorum eval` has no dry run.", "Unset QUORUM_DRY_RUN, and try `--limit 1`.");
  if (flags.format !== undefined && format !== "text" && format !== "json") {
    throw new QuorumError(`\`quorum eval\` cannot print ${format}.`, "Use `--format text` or `--format json`.");
  }
  const cases = spread(await readCases(paths.length > 0 ? paths : [findStarterSet(import.meta.dirname)]), flags.limit);
  const judge = flags.judge === undefined ? undefined : parseSeat(flags.judge);
  const confirm = isInteractive() ? (await import("../terminal/ask-seating.ts")).askSeating : undefined;
  const seating = await seatReviewers(config, { confirm });
  const seats = seating.seats.filter(({ kind }) => kind !== CHECKS);

  for (const notice of [...config.notices, ...seating.notices]) tellLine(`Note: ${notice}`);
  if (seats.length > 0)
    tellLine(`Sending ${countOf(cases.length, "change")} to ${listOf(seats.map(({ name }) => name))}.`);
  else tellLine("No model is seated, so only the built-in checks are scored. Name one with --reviewer.");
  if (judge) tellLine(`Sending findings and known defects to the judge, ${judge.name}.`);
  const evaluation = await evaluate({ cases, config: { ...config, notices: [] }, seats, judge, onProgress: tellLine });
  if (evaluation.status === "failed") process.exitCode = EXIT.notReviewed;
  const table = (): string => withoutLogCommands(renderScoreTable(evaluation, screenFor(config)));
  await writeResult(format === "json" ? printableJson(evaluation) : table(), output);
}

/** It lies beside the package's `dist`, however deep in that this code was bundled. */
function findStarterSet(folder: string): string {
  const path = join(folder, "starter-set");
  return existsSync(path) || dirname(folder) === folder ? path : findStarterSet(dirname(folder));
}

/** Not the first few: sets tend to be ordered by language or project. */
function spread<T>(items: readonly T[], limit: string | undefined): readonly T[] {
  const count = limit === undefined ? items.length : wholeNumber(1).read(limit);
  if (count === undefined)
    throw new QuorumError(`--limit cannot be "${limit}".`, `Set it to ${wholeNumber(1).expected}.`);
  const picked = Math.min(count, items.length);
  return Array.from({ length: picked }, (_, at) => items[Math.floor((at * items.length) / picked)] as T);
}
