import { uniqueBy } from "../../base/collections.ts";
import { type Followed, followFindings, shifted } from "../../finding/identity/follow.ts";
import type { Finding } from "../../finding/report.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import { changedPaths } from "../../git/changed-paths.ts";
import { teamDismissalsOf } from "../../review/merge/team-dismissals.ts";
import { filesCalledFrom } from "../tracking/causes.ts";
import { type CommitReview, runChecksAlone, type Subject } from "./review-commit.ts";
import type { Reviewed, Rounds } from "./rounds.ts";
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

/** The models' findings of the last round on code that is still in the change, just as it was. */
export function untouchedFindings(last: Reviewed, changed: readonly string[], edited: readonly string[]): Finding[] {
  const { symbols, coverage } = last.report;
  // A finding outside the change, such as a broken caller, may be mended in the changed code that it calls.
  const isUntouched = (file: string): boolean => {
    const known = changed.includes(file) ? [file] : filesCalledFrom(file, symbols);
    // Without a call that leads there, any file that was read may be the cause.
    const causes = known.length > 0 || coverage.reviewed.includes(file) ? known : coverage.reviewed;
    return causes.some((path) => changed.includes(path)) && ![file, ...causes].some((path) => edited.includes(path));
  };
  return last.report.findings.filter(({ support, file }) => support !== "checked" && isUntouched(file ?? ""));
}

/** That a model does not repeat a finding is no sign of a fix while its code is just as it was. */
export function withOpenFindings(review: CommitReview, last: Reviewed, open: readonly Finding[]): CommitReview {
  const { report, failure } = review;
  if (!report || failure) return review;
  const isSettled = ({ id }: Finding): boolean =>
    report.findings.some((finding) => finding.id === id) ||
    report.dropped.some((entry) => entry.id === id && entry.cause === "dismissed");
  const kept = open.filter((finding) => !isSettled(finding));
  // What did not block in the last round does not start to now.
  const late = kept.filter(({ id }) => last.late?.includes(id)).map(({ id }) => id);
  return {
    ...review,
    report: { ...report, findings: [...report.findings, ...kept] },
    late: [...(review.late ?? []), ...late],
  };
}

/** After a pull, a rebase or an amendment, all is read anew, and only findings that the new base has no part in are kept. */
export async function reviewOnNewBase(
  subject: Subject,
  last: Reviewed,
  changed: readonly string[],
  edited: readonly string[],
  review: (subject: Subject) => Promise<CommitReview>,
): Promise<CommitReview> {
  const [moved, unmerged, { entries }] = await Promise.all([
    changedPaths(subject.repo, last.before, subject.before).catch(() => []),
    findingsNotInBase(subject, last, changed),
    teamDismissalsOf(subject, {}),
  ]);
  const open = uniqueBy([...untouchedFindings(last, changed, [...edited, ...moved]), ...unmerged], ({ id }) => id);
  const findings = open.filter(({ id }) => !entries.some((entry) => entry.id === id));
  const fresh = await review({ ...subject, earlier: findings });
  const late = last.late?.filter((id) => findings.some((finding) => finding.id === id));
  return withOpenFindings({ ...fresh, late }, last, findings);
}

/** The models' findings whose code the change still adds as it was, wherever in their files it now stands. */
async function findingsNotInBase(
  { repo, before, after }: Subject,
  last: Reviewed,
  changed: readonly string[],
): Promise<Finding[]> {
  const own = last.report.findings.filter(({ support, file }) => support !== "checked" && changed.includes(file ?? ""));
  const follow = (tree: string): Promise<Followed<Finding>[]> =>
    followFindings(codeAfter({ repo, after: tree, files: [] }), own);
  const [now, atBase] = await Promise.all([follow(after), follow(before)]);
  return own.flatMap((old, index) => {
    const here = now[index];
    const stands = here?.code === "unchanged" && atBase[index]?.code !== "unchanged";
    return stands ? { ...here.finding, excerpt: shifted(old, here.finding.line) } : [];
  });
}
