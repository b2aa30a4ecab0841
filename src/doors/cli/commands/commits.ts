import type { Command } from "commander";

export function addCommitsCommand(program: Command): void {
  program
    .command("commits")
    .summary("List the commits of a push, for a workflow matrix")
    .description('Print the commits of a push as [{"sha": …}], oldest first, for a workflow matrix.')
    .argument("[range]", "BEFORE..AFTER, or one commit (default: the workflow's push, or what is not pushed yet)")
    .action(async (range?: string) => (await import("../run/commits.ts")).printCommits(range));
}
