import type { Finding } from "../../finding/report.ts";
import { type CommitReview, runChecksAlone, type Subject } from "./review-commit.ts";
import type { Rounds } from "./rounds.ts";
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
