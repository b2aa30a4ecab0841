import { type Command, Option } from "commander";

export function addShowCommand(program: Command): void {
  program
    .command("show")
    .description("Print the last review, or some of its findings, in full. It asks no reviewer")
    .argument("[ids...]", "findings, by id or the start of one (default: the whole review)")
    .addOption(new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text"))
    .action(async (ids: string[], { format }: { format: string }) =>
      (await import("../run/show.ts")).runShow(ids, format === "json"),
    );
}
