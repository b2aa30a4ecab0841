import { groupBy } from "../../../base/collections.ts";
import { applyFixes, type Fix, REFUSALS } from "../../../code/fix/apply-fix.ts";
import { hasFix, otherEdits, testOf } from "../../../finding/proof.ts";
import type { Repository } from "../../../git/repository.ts";
import { loadDismissals } from "../store/dismissals.ts";
import { findInReview, loadLastReview, type SavedFinding } from "../store/last-review.ts";
import { type Rewrite, recordFixes } from "./fix-history.ts";
import { patchOf } from "./patch.ts";
import { createWorkFile, readWorkFile, replaceWorkFile, whyNotCreated } from "./work-file.ts";

export type FixResult = Readonly<
  { finding: SavedFinding } & ({ state: "fixed" | "already-fixed" } | { state: "refused"; reason: string })
>;

type Edit = Fix & Readonly<{ file: string | null; finding: SavedFinding }>;

/** One file, with a result for each edit of it. */
type Plan = Readonly<{ results: FixResult[]; rewrite?: Rewrite }>;

/** Calls with the same `runId` are undone together. */
type Options = Readonly<{ withTest?: boolean; runId?: string }>;

/**
 * Applies the fixes of these findings of the last review or, without ids, of all that are not dismissed. `withTest`
 * takes tested fixes alone, and adds their tests.
 * Each file is replaced at once or not at all, and keeps its mode. The index is not touched.
 */
export async function fixWorkTree(
  repo: Repository,
  ids: readonly string[],
  onNotice: (notice: string) => void,
  { withTest = false, runId }: Options = {},
): Promise<FixResult[]> {
  const plans = await planFixes(repo, ids, onNotice, withTest);
  // First, so that no file changes without a way back.
  await recordFixes(repo, rewritesOf(plans), runId);
  const all: FixResult[] = [];
  for (const { results, rewrite } of plans) {
    const reason = rewrite && (await write(repo, rewrite));
    all.push(
      ...results.map((result) => (reason && result.state === "fixed" ? refused(result.finding, reason) : result)),
    );
  }
  return oneForEachFinding(all);
}

/** What `fixWorkTree` would do, as a patch. */
export async function previewFixes(
  repo: Repository,
  ids: readonly string[],
  onNotice: (notice: string) => void,
  { withTest = false }: Options = {},
): Promise<Readonly<{ results: FixResult[]; patch: Buffer }>> {
  const plans = await planFixes(repo, ids, onNotice, withTest);
  return { results: oneForEachFinding(plans.flatMap(({ results }) => results)), patch: patchOf(rewritesOf(plans)) };
}

async function planFixes(
  repo: Repository,
  ids: readonly string[],
  onNotice: (notice: string) => void,
  withTest: boolean,
): Promise<Plan[]> {
  const review = await loadLastReview(repo);
  const { loadTeamDismissals } = await import("../store/team-dismissals.ts");
  // The review has already named any fault in the team's file.
  const entries = [...(await loadDismissals(repo, onNotice)), ...(await loadTeamDismissals(repo).catch(() => []))];
  const dismissed = new Set(entries.map(({ id }) => id));
  const open = review.findings.filter(
    (finding) => (withTest ? testOf(finding) : hasFix(finding)) && !dismissed.has(finding.id),
  );
  return planWhole(repo, ids.length > 0 ? findInReview(review, ids) : open, withTest);
}

const rewritesOf = (plans: readonly Plan[]): Rewrite[] => plans.flatMap(({ rewrite }) => rewrite ?? []);

function oneForEachFinding(all: readonly FixResult[]): FixResult[] {
  const inState = (own: FixResult[], wanted: FixResult["state"]): FixResult | undefined =>
    own.find(({ state }) => state === wanted);
  return [...groupBy(all, ({ finding }) => finding).values()].flatMap(
    (own) => inState(own, "refused") ?? inState(own, "fixed") ?? own.slice(0, 1),
  );
}

const refused = (finding: SavedFinding, reason: string): FixResult => ({ finding, state: "refused", reason });

const write = (repo: Repository, { file, before, after }: Rewrite): Promise<string | undefined> =>
  before ? replaceWorkFile(repo, file, before, after) : createWorkFile(repo, file, after);

function editsOf(finding: SavedFinding): Edit[] {
  const edits = otherEdits(finding);
  return (edits.length > 0 ? edits : [finding]).map((edit) => ({ ...edit, finding }));
}

/** A tested fix may have several edits and a test. If one of these is refused, the plan is made again without them all. */
async function planWhole(repo: Repository, findings: readonly SavedFinding[], withTest: boolean): Promise<Plan[]> {
  const plans: Plan[] = [];
  for (const [file, edits] of groupBy(findings.flatMap(editsOf), (edit) => edit.file))
    plans.push(await planFile(repo, file, edits));
  for (const finding of withTest ? findings : []) plans.push(await planTest(repo, finding, plans));
  const results = plans.flatMap((plan) => plan.results);
  const isPartial = ({ finding, state }: FixResult): boolean =>
    state === "refused" && results.some((other) => other.finding === finding && other.state === "fixed");
  const partial = results.find(isPartial);
  if (!partial) return plans;
  const others = findings.filter((finding) => finding !== partial.finding);
  return [{ results: [partial] }, ...(await planWhole(repo, others, withTest))];
}

async function planFile(repo: Repository, file: string | null, edits: readonly Edit[]): Promise<Plan> {
  const refuseAll = (reason: string): Plan => ({ results: edits.map(({ finding }) => refused(finding, reason)) });
  if (file === null) return refuseAll(REFUSALS["no-fix"]);
  const read = await readWorkFile(repo, file);
  if ("refusal" in read) return refuseAll(read.refusal);

  const { bytes, outcomes } = await applyFixes(file, read.bytes, edits);
  const results = edits.map(({ finding }, index): FixResult => {
    const outcome = outcomes[index] ?? "no-fix";
    if (outcome === "applied") return { finding, state: "fixed" };
    return outcome === "already-applied" ? { finding, state: "already-fixed" } : refused(finding, REFUSALS[outcome]);
  });
  return outcomes.includes("applied") ? { results, rewrite: { file, before: read.bytes, after: bytes } } : { results };
}

async function planTest(repo: Repository, finding: SavedFinding, earlier: readonly Plan[]): Promise<Plan> {
  const test = testOf(finding);
  if (!test) return { results: [refused(finding, "it has no tested fix; `quorum prove` tries for one")] };
  const [file, after] = [test.file, Buffer.from(test.content)];
  const now = await readWorkFile(repo, file);
  if ("bytes" in now && now.bytes.equals(after)) return { results: [{ finding, state: "already-fixed" }] };
  const isTaken = earlier.some(({ rewrite }) => rewrite?.file === file);
  const reason = isTaken ? "another test goes there" : await whyNotCreated(repo, file);
  if (reason) return { results: [refused(finding, `its test cannot be added as ${file}: ${reason}`)] };
  return { results: [{ finding, state: "fixed" }], rewrite: { file, before: undefined, after } };
}
