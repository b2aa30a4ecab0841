import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { QuorumError } from "../../../base/errors.ts";
import { countOf, listOf } from "../../../base/text/text.ts";
import { CHECKS } from "../../../finding/report.ts";
import type { EvalCase } from "../../../flows/eval/case-formats.ts";
import { evaluate } from "../../../flows/eval/evaluate.ts";
import { readCases } from "../../../flows/eval/read-cases.ts";
import { renderScoreTable } from "../../../flows/eval/score-table.ts";
import { spread } from "../../../flows/eval/spread.ts";
import { printableJson, printableLine, withoutLogCommands } from "../../../render/log-text.ts";
import { parseSeat } from "../../../reviewers/kinds.ts";
import type { Seat } from "../../../reviewers/reviewer.ts";
import { seatReviewers } from "../../../reviewers/seating.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import { wholeNumber } from "../../../settings/options/option.ts";
import { loadSettingsHere } from "../config/view.ts";
import { tellLine } from "../terminal/lines.ts";
import { EXIT, isInteractive, writeResult } from "../terminal/output.ts";
import { screenFor } from "../terminal/print-report.ts";
import { writeHistoryCases } from "./eval-history.ts";

export type EvalFlags = Readonly<{
  judge?: string;
  limit?: string;
  format?: string;
  fromHistory?: boolean;
  output?: string;
}>;

export async function runEval(paths: readonly string[], flags: EvalFlags, given: object): Promise<void> {
  const config = await loadSettingsHere(given);
  const { dryRun, format, output } = config.settings;
  refuseMisuse(paths, flags, config);
  const limit = readLimit(flags.limit);
  const judge = flags.judge === undefined ? undefined : parseSeat(flags.judge);
  if (!flags.fromHistory) {
    const cases = await readCases(paths.length > 0 ? paths : [findStarterSet(import.meta.dirname)]);
    return writeResult(await score(spread(cases, limit ?? cases.length), config, judge), output);
  }
  const files = await writeHistoryCases(config, { limit, folder: flags.output, judge: dryRun ? undefined : judge });
  if (!dryRun) return writeResult(await score(await readCases(files), config, judge));
  tellLine("Dry run: no model was asked. To score your reviewers, give that folder to `quorum eval`.");
  await writeResult(
    format === "json" ? printableJson({ schemaVersion: 1, files }) : files.map(printableLine).join("\n"),
  );
}

function refuseMisuse(paths: readonly string[], flags: EvalFlags, { settings }: Configuration): void {
  const { dryRun, format } = settings;
  if (dryRun && !flags.fromHistory) {
    throw new QuorumError(
      "`quorum eval` has no dry run without --from-history.",
      "Leave out --dry-run or unset QUORUM_DRY_RUN, and try `--limit 1`.",
    );
  }
  if (flags.fromHistory && paths.length > 0) {
    throw new QuorumError(
      "--from-history makes its own cases, so it takes no files.",
      "To name a folder for them, use --output.",
    );
  }
  if (flags.format !== undefined && format !== "text" && format !== "json") {
    throw new QuorumError(`\`quorum eval\` cannot print ${format}.`, "Use `--format text` or `--format json`.");
  }
}

/** Reviews the cases, and returns the scores as they are printed. */
async function score(cases: readonly EvalCase[], config: Configuration, judge: Seat | undefined): Promise<string> {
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
  if (config.settings.format === "json") return printableJson(evaluation);
  return withoutLogCommands(renderScoreTable(evaluation, screenFor(config)));
}

/** It lies beside the package's `dist`, however deep in that this code was bundled. */
function findStarterSet(folder: string): string {
  const path = join(folder, "starter-set");
  return existsSync(path) || dirname(folder) === folder ? path : findStarterSet(dirname(folder));
}

function readLimit(limit: string | undefined): number | undefined {
  if (limit === undefined) return undefined;
  const count = wholeNumber(1).read(limit);
  if (count !== undefined) return count;
  throw new QuorumError(`--limit cannot be "${limit}".`, `Set it to ${wholeNumber(1).expected}.`);
}
