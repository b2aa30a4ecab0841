import type { Command } from "commander";
import { addSettingFlags, givenSettings } from "../flags/setting-flags.ts";

export function addLearnCommand(program: Command): void {
  const command = program
    .command("learn")
    .description("Propose rules from what the team has dismissed, as files in .quorum/rules/")
    .option("--pull-requests <count>", "how many recent pull requests to read, from 0 to 50", "20");
  addSettingFlags(command, ["reviewers", "effort", "exclude", "timeout", "maxCost", "cache", "host", "dryRun"]).action(
    async ({ pullRequests }: { pullRequests: string }) =>
      (await import("../run/learn.ts")).runLearn(pullRequests, givenSettings(command)),
  );
}
