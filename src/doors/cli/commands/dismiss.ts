import { type Command, Option } from "commander";

export function addDismissCommand(program: Command): void {
  program
    .command("dismiss")
    .description("Keep a finding out of later reviews, for you or for the team")
    .argument("[ids...]", "findings, by id or the start of one")
    .option("--reason <text>", "why it is unwanted")
    .option("--team", "for everyone, in .quorum/dismissals.yml; needs a reason, and holds once committed")
    .addOption(new Option("--undo", "let dismissed findings show again").conflicts("reason"))
    .addOption(new Option("--list", "show what is dismissed").conflicts(["reason", "undo"]))
    .action(async (ids: readonly string[], flags: object) =>
      (await import("../run/dismiss.ts")).runDismiss(ids, flags),
    );
}
