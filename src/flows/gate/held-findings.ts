import type { Finding } from "../../finding/report.ts";
import { changedPaths } from "../../git/changed-paths.ts";
import { type CommitReview, runChecksAlone, type Subject } from "./review-commit.ts";
import type { Rounds, RoundsStore } from "./rounds.ts";
import { isProven, isSerious } from "./verdict.ts";

/**
 * Excluding a file after it blocked a commit must not lift the block. The file may be private, so no model sees it
 * again: the models' earlier findings on it are kept, and the built-in checks run on it afresh.
 */
export async function withHeldFindings(review: CommitReview, subject: Subject, rounds: Rounds): Promise<CommitReview> {
  const { report } = review;
  const isLeftOut = (path: string): boolean => report?.coverage.notReviewed.some(({ file }) => file === path) ?? false;
  const files = new Set(rounds.blockedFiles?.filter(isLeftOut));
  if (!report || files.size === 0) return review;

  const blockOn = rounds.terms?.blockOn ?? "warning";
  const claimed =
    rounds.last?.report.findings.filter((finding) => isSerious(finding, blockOn) && !isProven(finding)) ?? [];
  const proven = (await runChecksAlone(subject)).findings.filter(isProven);
  const isHeld = ({ file, id }: Finding): boolean =>
    files.has(file ?? "") && !report.findings.some((finding) => finding.id === id);
  return {
    ...review,
    report: { ...report, findings: [...[...proven, ...claimed].filter(isHeld), ...report.findings] },
  };
}

/** That a model does not repeat a finding is no sign of a fix while its file is just as it was. */
export async function withUntouchedFindings(
  review: CommitReview,
  { repo, before, after }: Subject,
  store: RoundsStore,
  { last }: Rounds,
): Promise<CommitReview> {
  const { report, failure } = review;
  if (!report || failure || last?.before !== before) return review;
  const isSettled = ({ id }: Finding): boolean =>
    report.findings.some((finding) => finding.id === id) ||
    report.dropped.some((entry) => entry.id === id && entry.cause === "dismissed");
  const unrepeated = last.report.findings.filter((finding) => finding.support !== "checked" && !isSettled(finding));
  const view = unrepeated.length > 0 && (await store.withLastTree(repo));
  if (!view) return review;
  const [changed, edited] = await Promise.all([
    changedPaths(repo, before, after),
    changedPaths(view, last.after, after),
  ]);
  // A finding outside the change, such as a broken caller, may be mended in the changed code that it calls.
  const calledFrom = (file: string): string[] =>
    last.report.symbols
      .filter(({ callers }) => callers.some((call) => call.file === file))
      .map((symbol) => symbol.file);
  const isUntouched = (file: string): boolean => {
    const causes = changed.includes(file) ? [file] : calledFrom(file);
    return causes.length > 0 && ![file, ...causes].some((path) => edited.includes(path));
  };
  const kept = unrepeated.filter(({ file }) => isUntouched(file ?? ""));
  // What did not block in the last round does not start to now.
  const late = kept.filter(({ id }) => last.late?.includes(id)).map(({ id }) => id);
  return {
    ...review,
    report: { ...report, findings: [...report.findings, ...kept] },
    late: [...(review.late ?? []), ...late],
  };
}
