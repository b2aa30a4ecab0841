import type { Command } from "commander";
import { addSettingFlags, givenSettings } from "../flags/setting-flags.ts";
import type { EvalFlags } from "../run/eval.ts";

export function addEvalCommand(program: Command): void {
  const command = program
    .command("eval")
    .description("Score reviewers on changes with known defects")
    .argument("[cases...]", "files or folders of cases, or AACR-Bench's JSON (default: the starter set)")
    .option("--from-history", "take the cases from this repository's own fixes; --output names their folder")
    .option("--dry-run", "with --from-history: only write the cases")
    .option("--judge <name>", "a reviewer that decides whether a finding is a known defect (default: their words do)")
    .option("--limit <count>", "only this many cases, spread evenly over the set (from history: 30)")
    .option("--format <format>", "text or json");
  addSettingFlags(command, [
    ...(["reviewers", "lens", "effort", "prompt", "promptFile", "timeout", "concurrency"] as const),
    ...(["plan", "impact", "crossCheck", "explore", "cache", "output"] as const),
  ]).action(async (paths: string[], flags: EvalFlags) =>
    (await import("../run/eval.ts")).runEval(paths, flags, givenSettings(command)),
  );
}
