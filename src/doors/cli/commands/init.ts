import type { Command } from "commander";

export type InitFlags = Readonly<{ push?: boolean; force?: boolean; uses?: string; host?: string }>;

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("Write the CI file that reviews each pull request")
    .option("--host <name>", "github, gitlab or gitea, which is Forgejo too (default: the remote's)")
    .option("--push", "write one that reviews each pushed commit instead")
    .option("--uses <action>", "your copy of the action: <owner>/<repo>@<commit> or ./<folder> (default: copy it here)")
    .option("--force", "overwrite the workflow if it exists")
    .action((flags: InitFlags) => runInit(flags));
}

export async function runInit(flags: InitFlags = {}): Promise<void> {
  const { writeWorkflow } = await import("../init/write-workflow.ts");
  await writeWorkflow(flags);
}
