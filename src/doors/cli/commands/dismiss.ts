import { type Command, Option } from "commander";
import { QuorumError } from "../../../base/errors.ts";
import { dismissFindings, undoDismissals } from "../../../flows/local/dismiss.ts";
import { type Dismissal, loadDismissals } from "../../../flows/local/store/dismissals.ts";
import { openRepository } from "../../../git/repository.ts";
import { nameFinding } from "../../../render/terminal/paths.ts";
import { writeLines } from "../terminal/lines.ts";

type Flags = Readonly<{ reason?: string; list?: boolean; undo?: boolean }>;

export function addDismissCommand(program: Command): void {
  program
    .command("dismiss")
    .description("Record a finding of the last review as unwanted, so that it stays away")
    .argument("[ids...]", "findings, by id or the start of one")
    .option("--reason <text>", "why it is unwanted")
    .addOption(new Option("--undo", "let dismissed findings show again").conflicts("reason"))
    .addOption(new Option("--list", "show what is dismissed").conflicts(["reason", "undo"]))
    .action(async (ids: readonly string[], flags: Flags) => {
      if (Boolean(flags.list) === ids.length > 0) {
        throw new QuorumError("`quorum dismiss` takes either ids or --list.", "A finding's id is in the review.");
      }
      const repo = await openRepository(process.cwd(), process.env);
      const name = (entry: Dismissal): string => nameFinding(repo.prefix, { ...entry, line: null });
      if (flags.list) return writeLines(describeAll(await loadDismissals(repo), name));
      if (flags.undo)
        return writeLines((await undoDismissals(repo, ids)).map((entry) => `No longer dismissed: ${name(entry)}`));
      const { findings, stillBlocks } = await dismissFindings(repo, ids, flags.reason);
      await writeLines([
        ...findings.map((finding) => `Dismissed: ${nameFinding(repo.prefix, finding)}`),
        ...(stillBlocks ? ["The commit gate still blocks on it: repeat this with --reason."] : []),
        `To take that back: quorum dismiss --undo ${findings.map(({ id }) => id).join(" ")}`,
      ]);
    });
}

function describeAll(entries: readonly Dismissal[], name: (entry: Dismissal) => string): string[] {
  if (entries.length === 0) return ["Nothing is dismissed in this repository."];
  return entries.flatMap((entry) => [
    name(entry),
    `  dismissed on ${entry.dismissedAt.slice(0, 10)}${entry.reason ? `: ${entry.reason}` : ""}`,
  ]);
}
