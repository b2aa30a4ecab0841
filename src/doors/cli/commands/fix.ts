import { type Command, Option } from "commander";
import { QuorumError } from "../../../base/errors.ts";
import { printable } from "../../../base/text/printable.ts";
import { countOf } from "../../../base/text/text.ts";
import { openRepository } from "../../../git/repository.ts";
import { pathFrom } from "../../../render/terminal/paths.ts";
import { paint, screenOf } from "../../../render/terminal/screen.ts";
import { describeFix } from "../terminal/fix-results.ts";
import { tellLine, writeLines } from "../terminal/lines.ts";
import { EXIT, isInteractive } from "../terminal/output.ts";

type Flags = Readonly<{ undo?: boolean; withTest?: boolean; dryRun?: boolean; all?: boolean }>;

export function addFixCommand(program: Command): void {
  program
    .command("fix")
    .description("Apply fixes from the last review. On a terminal, go through its findings one by one")
    .argument("[ids...]", "findings, by id or the start of one (default: all that have a fix and are not dismissed)")
    .option("--all", "apply every fix without asking, as in a pipe")
    .addOption(new Option("--dry-run", "print the patch, and change nothing").conflicts("undo"))
    .option("--with-test", "apply only the fixes that a proof has tested, and add their tests")
    .option("--undo", "put back the files that the last `quorum fix` changed, unless they were edited since")
    .action((ids: string[], flags: Flags) => (flags.undo ? undo(ids) : (flags.dryRun ? preview : fix)(ids, flags)));
}

const nothingToApply = (withTest: boolean): string =>
  withTest ? "The last review has no tested fix. Run `quorum prove` first." : "The last review has no fix to apply.";

const PATCH_COLOURS = { "+": "green", "-": "red", "@": "cyan" } as const;

/** Standard output holds the patch alone, and in a pipe its very bytes, for `git apply`. */
async function preview(ids: readonly string[], { withTest = false }: Flags): Promise<void> {
  const repo = await openRepository(process.cwd(), process.env);
  const { previewFixes } = await import("../../../flows/local/fix/fix-work-tree.ts");
  const { results, patch } = await previewFixes(repo, ids, tellLine, { withTest });
  if (results.length === 0) return tellLine(nothingToApply(withTest));
  const screen = screenOf(process.stdout, process.env);
  const coloured = (line: string): string =>
    paint(screen, PATCH_COLOURS[line[0] as keyof typeof PATCH_COLOURS] ?? "reset", line);
  process.stdout.write(process.stdout.isTTY ? printable(patch.toString()).replace(/^.+$/gm, coloured) : patch);
  const left = results.filter(({ state }) => state !== "fixed");
  for (const line of left.flatMap((result) => describeFix(result, repo.prefix))) tellLine(line);
  if (left.some(({ state }) => state === "refused")) process.exitCode = EXIT.findings;
  const count = countOf(results.length, "fix", "fixes");
  tellLine(`Dry run: no file was changed. ${results.length - left.length} of ${count} would be applied.`);
}

async function fix(ids: readonly string[], { withTest = false, all = false }: Flags): Promise<void> {
  const repo = await openRepository(process.cwd(), process.env);
  if (ids.length === 0 && !all && !withTest && isInteractive() && process.stdout.isTTY)
    return (await import("../run/walk.ts")).walkFindings(repo);
  const { fixWorkTree } = await import("../../../flows/local/fix/fix-work-tree.ts");
  const results = await fixWorkTree(repo, ids, tellLine, { withTest });
  if (results.length === 0) return writeLines([nothingToApply(withTest)]);
  const fixed = results.filter(({ state }) => state === "fixed").length;
  if (results.some(({ state }) => state === "refused")) process.exitCode = EXIT.findings;
  await writeLines([
    ...results.flatMap((result) => describeFix(result, repo.prefix, withTest)),
    "",
    fixed > 0
      ? `Applied ${fixed} of ${countOf(results.length, "fix", "fixes")}. Nothing was staged: read the result before you commit.`
      : "No file was changed.",
    ...(fixed > 0 ? ["`quorum fix --undo` takes it back."] : []),
  ]);
}

async function undo(ids: readonly string[]): Promise<void> {
  if (ids.length > 0) throw new QuorumError("--undo takes back a whole run of `quorum fix`.", "Leave out the ids.");
  const repo = await openRepository(process.cwd(), process.env);
  const results = await (await import("../../../flows/local/fix/fix-history.ts")).undoFixes(repo);
  if (results.length === 0) return writeLines(["There is no fix to undo."]);
  if (results.some(({ refusal }) => refusal)) process.exitCode = EXIT.findings;
  await writeLines(
    results.flatMap(({ file, refusal }) => {
      const name = pathFrom(repo.prefix, file);
      return refusal ? [`Not restored: ${name}`, `  because ${refusal}`] : `Restored: ${name}`;
    }),
  );
}
