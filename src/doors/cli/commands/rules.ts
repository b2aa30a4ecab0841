import { type Command, Option } from "commander";

export function addRulesCommand(program: Command): void {
  program
    .command("rules")
    .description("Show the team's rules, or those that cover some paths")
    .argument("[paths...]", "files or folders")
    .addOption(new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text"))
    .action(async (paths: string[], { format }: { format: string }) =>
      (await import("../run/rules.ts")).showRules(paths, format),
    );
}
