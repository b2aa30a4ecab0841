import type { Command } from "commander";
import { addSettingFlags, givenSettings } from "../flags/setting-flags.ts";
import { EXIT } from "../terminal/output.ts";

const SETTINGS = ["reviewers", "effort", "exclude", "language", "timeout", "maxCost", "explore", "cache"] as const;

export function addAskCommand(program: Command): void {
  const command = program
    .command("ask")
    .description("Ask a reviewer about a finding of the last review, and get an answer from the code")
    .argument("<id>", "a finding, by id or the start of one")
    .argument("<question...>", "a question or an objection");
  addSettingFlags(command, SETTINGS).action(async (id: string, words: string[]) => {
    const outcome = await (await import("../run/ask.ts")).runAsk(id, words.join(" "), givenSettings(command));
    if (outcome === "failed") process.exitCode = EXIT.notReviewed;
  });
}
