import writeAtomically from "write-file-atomic";
import { applyFixes, REFUSALS } from "../change/apply-fix.ts";
import type { Repository } from "../change/repository.ts";
import { groupBy } from "../collections.ts";
import { messageOf } from "../errors.ts";
import type { SavedFinding } from "./last-review.ts";
import { readWorkFile } from "./work-file.ts";

export type FixResult = Readonly<
  { finding: SavedFinding } & ({ state: "fixed" | "already-fixed" } | { state: "refused"; reason: string })
>;

/** Each file is replaced at once or not at all, and keeps its mode. The index is not touched. */
export async function fixWorkTree(repo: Repository, findings: readonly SavedFinding[]): Promise<FixResult[]> {
  const results: FixResult[] = [];
  for (const [file, group] of groupBy(findings, (finding) => finding.file)) {
    results.push(...(await fixFile(repo, file, group)));
  }
  return results;
}

async function fixFile(repo: Repository, name: string | null, findings: readonly SavedFinding[]): Promise<FixResult[]> {
  const refuseAll = (reason: string): FixResult[] => findings.map((finding) => ({ finding, state: "refused", reason }));
  if (name === null) return refuseAll(REFUSALS["no-fix"]);
  const file = await readWorkFile(repo, name);
  if ("refusal" in file) return refuseAll(file.refusal);

  const { bytes, outcomes } = applyFixes(file.bytes, findings);
  try {
    if (outcomes.includes("applied")) await writeAtomically(file.path, bytes);
  } catch (error) {
    return refuseAll(`the file cannot be written (${messageOf(error)})`);
  }
  return findings.map((finding, index): FixResult => {
    const outcome = outcomes[index] ?? "no-fix";
    if (outcome === "applied") return { finding, state: "fixed" };
    if (outcome === "already-applied") return { finding, state: "already-fixed" };
    return { finding, state: "refused", reason: REFUSALS[outcome] };
  });
}
