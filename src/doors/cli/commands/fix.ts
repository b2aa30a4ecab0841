import type { Command } from "commander";
import { QuorumError } from "../../../base/errors.ts";
import { countOf } from "../../../base/text/text.ts";
import type { FixResult } from "../../../flows/local/fix/fix-work-tree.ts";
import { openRepository } from "../../../git/repository.ts";
import { listOtherPlaces } from "../../../render/places.ts";
import { nameFinding, pathFrom, placeFrom } from "../../../render/terminal/paths.ts";
import { tellLine, writeLines } from "../terminal/lines.ts";
import { EXIT } from "../terminal/output.ts";

export function addFixCommand(program: Command): void {
  program
    .command("fix")
    .description("Apply fixes from the last review, where the quoted lines are still there")
    .argument("[ids...]", "findings, by id or the start of one (default: all that have a fix and are not dismissed)")
    .option("--with-test", "apply only the fixes that a proof has tested, and add their tests")
    .option("--undo", "put back the files that the last `quorum fix` changed, unless they were edited since")
    .action((ids: string[], flags: { undo?: boolean; withTest?: boolean }) =>
      flags.undo ? undo(ids) : fix(ids, flags.withTest),
    );
}

async function fix(ids: readonly string[], withTest = false): Promise<void> {
  const repo = await openRepository(process.cwd(), process.env);
  const { fixWorkTree } = await import("../../../flows/local/fix/fix-work-tree.ts");
  const results = await fixWorkTree(repo, ids, tellLine, { withTest });
  if (results.length === 0)
    return writeLines([
      withTest
        ? "The last review has no tested fix. Run `quorum prove` first."
        : "The last review has no fix to apply.",
    ]);
  const fixed = results.filter(({ state }) => state === "fixed").length;
  if (results.some(({ state }) => state === "refused")) process.exitCode = EXIT.findings;
  await writeLines([
    ...results.flatMap((result) => describe(result, repo.prefix, withTest)),
    "",
    fixed > 0
      ? `Applied ${fixed} of ${countOf(results.length, "fix", "fixes")}. Nothing was staged: read the result before you commit. \`quorum fix --undo\` takes it back.`
      : "No file was changed.",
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

const LABELS = { fixed: "Fixed", "already-fixed": "Already fixed", refused: "Not applied" } as const;

function describe(result: FixResult, folder: string, withTest: boolean): string[] {
  const heading = `${LABELS[result.state]}: ${nameFinding(folder, result.finding)}`;
  if (result.state === "refused") return [heading, `  because ${result.reason}`];
  const others = listOtherPlaces(result.finding, (place) => placeFrom(folder, place)).join(", ");
  const test = withTest && result.finding.proof?.file;
  return [
    heading,
    ...(test ? [`  Its test: ${pathFrom(folder, test)}`] : []),
    ...(others ? [`  Check its other places, which this fix does not edit: ${others}`] : []),
  ];
}
