import type { Command } from "commander";
import { addSettingFlags, givenSettings } from "../flags/setting-flags.ts";

const SETTINGS = [
  "reviewers",
  "effort",
  "exclude",
  "timeout",
  "proveTimeout",
  "maxCost",
  "explore",
  "cache",
  "format",
  "output",
] as const;

export function addProveCommand(program: Command): void {
  const command = program
    .command("prove")
    .description("Have a reviewer write a failing test for findings of the last review, and run it in a sandbox")
    .argument(
      "[ids...]",
      "findings, by id or the start of one (default: warnings and worse that are not reproduced yet)",
    );
  addSettingFlags(command, SETTINGS).action(async (ids: string[]) =>
    (await import("../run/prove.ts")).runProve(ids, givenSettings(command)),
  );
}
