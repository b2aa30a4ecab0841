import { QuorumError } from "../../base/errors.ts";
import type { ProgressListener } from "../../finding/progress.ts";
import { isReproduced, NO_TEST, withProof, worthProving } from "../../finding/proof.ts";
import type { Finding, Report } from "../../finding/report.ts";
import { openRepository } from "../../git/repository.ts";
import { scanAddedLines } from "../../review/checks/checks.ts";
import { prove } from "../../review/prove/prove.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { type Workspace, withWorkspace } from "../../review/workspace.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { withLastChange } from "./last-change.ts";
import type { LocalReview } from "./request.ts";
import { rememberProofs } from "./store/branch-findings.ts";
import { findInReview, loadLastReview, type SavedFinding, updateFindings, withoutNotes } from "./store/last-review.ts";

type Request = Omit<LocalReview, "choice"> & Readonly<{ ids: readonly string[]; onProgress?: ProgressListener }>;

/** The finding at the line where its quote stands now. Undefined if that is not clear. */
async function follow({ source }: Workspace, finding: SavedFinding): Promise<SavedFinding | undefined> {
  const { file, line, endLine, quote, deleted, unmatched } = finding;
  if (!file || !line || !quote) return finding;
  const shown = (await source.show([file])).get(file);
  if (!shown || deleted || unmatched) return shown || !source.isVisible(file) ? finding : undefined;
  const quoted = quote.split(/\r?\n/);
  const starts = [...shown.newLines.keys()].filter((at) =>
    quoted.every((text, offset) => shown.newLines[at + offset] === text),
  );
  if (starts.includes(line - 1)) return finding;
  const [start, another] = starts;
  if (start === undefined || another !== undefined) return undefined;
  return { ...finding, line: start + 1, endLine: endLine && start + quoted.length };
}

async function proveSaved(request: ReviewRequest, wanted: readonly SavedFinding[], areNamed: boolean): Promise<Report> {
  const startedAt = performance.now();
  return withWorkspace(request, async (workspace) => {
    const { selection, masker, panelists, notices } = workspace;
    // This teaches the masker the change's secrets, so that it hides them in a test's output too.
    await scanAddedLines(selection.toCheck, masker);
    const followed = await Promise.all(wanted.map((finding) => follow(workspace, finding)));
    const present = followed.filter((finding) => finding !== undefined);
    const reviewers = present.length > 0 ? panelists.map(({ seat }) => seat.name) : [];
    request.onProgress?.({
      type: "start",
      reviewers,
      files: selection.diffs.length,
      changedLines: selection.changedLines,
    });
    const proved = await prove(request, workspace, present, areNamed ? present : undefined);
    const gone = { ...NO_TEST, reason: "Its code has changed since the review. Run `quorum` again." };
    const findings = wanted.map((finding) =>
      withProof(finding, proved.find(({ id }) => id === finding.id)?.proof ?? gone),
    );
    await updateFindings(request.change.repo, findings);
    await rememberProofs(request.change.repo, findings);
    return {
      ...{
        schemaVersion: 1,
        status: "reviewed",
        skipReason: null,
        summary: "",
        dropped: [],
        symbols: [],
        rules: [],
        changedLines: 0,
      },
      findings: findings.map(withoutNotes),
      reviewers: panelists.map((panelist) => panelist.record()).filter(({ status }) => status !== "skipped"),
      coverage: { reviewed: [], notReviewed: [] },
      notices: [...notices],
      ms: Math.round(performance.now() - startedAt),
    };
  });
}

/** Puts findings of the last review to the test, and keeps the proofs with it. The report holds those findings alone. */
export async function proveLastReview({
  ids,
  onProgress,
  ...local
}: Request): Promise<Readonly<{ report: Report; config: Configuration }>> {
  const repo = await openRepository(local.cwd, local.env);
  const review = await loadLastReview(repo);
  const named = findInReview(review, ids);
  return withLastChange(local, repo, review, async (request) => {
    const { config } = request;
    if (config.settings.dryRun)
      throw new QuorumError(
        "`dry-run` is set, and `quorum prove` has no dry run.",
        "Unset it, or run `quorum --prove --dry-run`.",
      );
    const isOpen = (finding: Finding): boolean =>
      !isReproduced(finding) && !request.dismissed?.some(({ id }) => id === finding.id);
    const wanted = ids.length > 0 ? named : worthProving(review.findings.filter(isOpen));
    if (wanted.length > 0 && request.seats.length === 0)
      throw new QuorumError(
        "A proof needs a model to write the test, and none is seated.",
        "`quorum doctor` says how to add one.",
      );
    return { config, report: await proveSaved({ ...request, onProgress }, wanted, ids.length > 0) };
  });
}
