import type { Command } from "commander";
import { variable } from "../../../base/environment.ts";
import { countOf } from "../../../base/text/text.ts";
import { tell, writeResult } from "../terminal/output.ts";

export function addCommitsCommand(program: Command): void {
  program
    .command("commits")
    .summary("List the commits of a push, for a workflow matrix")
    .description('Print the commits of a push as [{"sha": …}], oldest first, for a workflow matrix.')
    .argument("[range]", "BEFORE..AFTER, or one commit (default: the workflow's push, or what is not pushed yet)")
    .action(printCommits);
}

async function printCommits(range: string | undefined): Promise<void> {
  const { listMatrixCommits } = await import("../../../flows/push/list-commits.ts");
  const { MATRIX_LIMIT, shortSha } = await import("../../../git/pushed-commits.ts");
  const { openCommandJob } = await import("../../../hosts/github/actions/job.ts");
  const { commits, leftOut, notice } = await listMatrixCommits(await openCommandJob(process.env, process.cwd()), range);
  if (notice) tell(`quorum: ${notice}.`);
  // Failing here would stop the whole matrix, so the verdict on these is left to the job of the newest commit.
  if (leftOut.length > 0) {
    const prefix = variable(process.env, "GITHUB_ACTIONS") ? "::warning::" : "quorum: ";
    tell(
      `${prefix}A matrix holds ${MATRIX_LIMIT} jobs, so this leaves out ${countOf(leftOut.length, "older commit")}: ${leftOut.map(shortSha).join(" ")}. The job of the newest commit runs the built-in checks on what is left out.`,
    );
  }
  // One line, as a step's output needs it.
  await writeResult(JSON.stringify(commits.map((sha) => ({ sha }))));
}
