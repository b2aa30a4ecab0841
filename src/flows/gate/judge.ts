import { unique, uniqueBy } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import { oneLine } from "../../base/text/text.ts";
import { followFindings, type Marked, markFindings } from "../../finding/identity/follow.ts";
import { identify } from "../../finding/identity/identity.ts";
import type { Finding } from "../../finding/report.ts";
import { listChangedFiles } from "../../git/change/changed-files.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import { changedPaths } from "../../git/changed-paths.ts";
import type { Repository } from "../../git/repository.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import type { Settings } from "../../settings/options/table.ts";
import { isSettingsFile } from "../../settings/settings-file.ts";
import { type Dismissal, loadDismissals } from "../local/store/dismissals.ts";
import { saveLastReview } from "../local/store/last-review.ts";
import type { Attempt, Decision } from "./attempt.ts";
import { baseTreeOf } from "./base-tree.ts";
import { findBuriedSecrets } from "./buried-secrets.ts";
import { decide, dismissalNotes } from "./decide.ts";
import { newTermsNote } from "./feedback.ts";
import { loadGateSettings } from "./gate-settings.ts";
import { reviewOnNewBase, untouchedFindings, withHeldFindings, withOpenFindings } from "./held-findings.ts";
import { type CommitReview, reviewCommit, type Subject } from "./review-commit.ts";
import { fingerprintOf, openRounds, type Rounds, type RoundsStore, roundsFor } from "./rounds.ts";
import type { PlannedCommit } from "./shell/shell-state.ts";
import { dismissalOf, isProven, stricterOf } from "./verdict.ts";

/** `isReviewed` is false where no model's review could be had. */
export type Judgement = Decision & Readonly<{ findings: readonly Marked[]; isReviewed: boolean }>;

/**
 * Reviews a commit that is about to be made, and counts the round. Uncommitted work and a push are judged as one
 * such commit; `history` then lists the real commits that the push holds.
 */
export async function judgeCommit(
  commit: PlannedCommit,
  attempt: Attempt,
  history: readonly string[] = [],
): Promise<Judgement> {
  const { repo, parents, tree: after, message } = commit;
  const notices: string[] = [];
  const [store, gateSettings, before, dismissals] = await Promise.all([
    openRounds(repo, attempt, parents),
    loadGateSettings(attempt, repo, parents[0], after),
    baseTreeOf(repo, parents),
    loadDismissals(repo, (notice) => notices.push(notice)),
  ]);
  const { settings } = gateSettings.config;
  const paths = await changedPaths(repo, before, after);
  const rounds = roundsFor(store.rounds, before, after, paths);
  const { last } = rounds;
  const isUnchanged = last?.after === after && last.before === before;

  const earlier = rounds.last?.report.findings ?? [];
  const subject = { repo, before, after, message, keepApart: dismissals };
  const fresh: CommitReview = isUnchanged
    ? { report: last.report, late: last.late }
    : await reviewRound(subject, paths, store, rounds, (asked) => reviewCommit(asked, gateSettings, attempt));
  const terms = rounds.terms ?? {
    maxReviews: settings.maxReviews,
    blockOn: settings.blockOn,
    fingerprint: fingerprintOf(settings),
  };
  const hasNewTerms = terms.fingerprint !== fingerprintOf(settings);
  if (hasNewTerms) notices.push(newTermsNote(attempt));
  const held = hasNewTerms ? await withHeldFindings(fresh, subject, rounds) : fresh;
  const standing = await recogniseDismissed(subject, held, dismissals);
  const buried = await findBuriedSecrets(subject, history, gateSettings.config, (notice) => notices.push(notice));
  const findings = uniqueBy([...standing, ...buried], ({ id }) => id);
  const review = {
    ...held,
    report: held.report && { ...held.report, findings },
    selfExcluded: selfExcluded(held, paths, gateSettings.config),
  };
  const { feedback, notes, blockedOn } = decide(review, heldTo(terms, settings), rounds, dismissals, attempt);

  const isBlocked = blockedOn.length > 0;
  const next: Rounds = {
    head: rounds.head,
    trail: rounds.trail,
    // A proven finding blocks whatever the count is, so its rounds do not count towards `max-reviews`.
    blocks: rounds.blocks + Number(isBlocked && !blockedOn.some(isProven)),
    blockedFiles: isBlocked ? filesAtFault(blockedOn, paths) : rounds.blockedFiles,
    passed: feedback ? undefined : after,
    dismissed: findings.filter((finding) => dismissalOf(finding, dismissals)).map(({ id }) => id),
    last:
      review.report && !review.failure
        ? { before, after, report: { ...review.report, findings: standing }, late: review.late }
        : rounds.last,
    terms: isBlocked ? terms : rounds.terms,
  };
  await saveLastReview(repo, review.report?.status ?? "failed", findings, "gate");
  await remember(store, next, repo, review).catch((error) => notices.push(messageOf(error)));
  const dismissed = dismissalNotes([...earlier, ...findings], dismissals);
  const byTeam = teamDismissalNotes(review);
  const told = unique([...notes, ...dismissed, ...byTeam, ...(review.report?.notices ?? []), ...notices]);
  return { feedback, notes: told, findings, isReviewed: !review.failure };
}

/** The review has applied the team's dismissals. An agent can commit one too, so the user sees each that holds. */
const teamDismissalNotes = ({ report }: CommitReview): string[] =>
  (report?.dropped ?? [])
    .filter(({ cause }) => cause === "dismissed")
    .map(({ file, line, title, reason }) => oneLine(`${file}:${line} ${title}: ${reason}`, 800));

/** The settings, but no looser than they were at the first block. */
const heldTo = ({ maxReviews, blockOn = "warning" }: NonNullable<Rounds["terms"]>, settings: Settings): Settings => ({
  ...settings,
  maxReviews: Math.max(maxReviews, settings.maxReviews),
  blockOn: stricterOf(blockOn, settings.blockOn),
});

/** A finding in a file outside the change, such as a broken caller, may be the fault of any file in it. */
function filesAtFault(findings: readonly Finding[], paths: readonly string[]): readonly string[] {
  const files = unique(findings.map(({ file }) => file ?? ""));
  return files.every((file) => paths.includes(file)) ? files : paths;
}

function selfExcluded({ report }: CommitReview, paths: readonly string[], { exclusions }: Configuration): string[] {
  if (!report || !paths.some((path) => isSettingsFile(path) || path === ".env")) return [];
  const isOthersRule = excludedBy(exclusions.filter(({ isGained }) => isGained));
  return report.coverage.notReviewed.flatMap(({ file, cause }) =>
    cause === "withheld" && !isOthersRule(file) ? file : [],
  );
}

/** Follows each dismissed finding through the edits since, and gives its id to the new finding that repeats it. */
async function recogniseDismissed(
  { repo, before, after }: Subject,
  { report }: CommitReview,
  dismissals: readonly Dismissal[],
): Promise<Marked[]> {
  const findings = report?.findings ?? [];
  if (findings.length === 0) return [];
  // A change past the limits has no list of files, and so no renames to follow.
  const files = dismissals.length > 0 ? await listChangedFiles(repo, before, after).catch(() => []) : [];
  const code = codeAfter({ repo, after, files });
  const followed = await followFindings(code, dismissals, unique(findings.flatMap(({ file }) => file ?? [])));
  return identify(await markFindings(code, findings), followed, () => false).findings;
}

/**
 * A later round asks about the earlier findings and the edits since, if the last one read everything. Dismissed ones
 * are among them, since a dismissal can be taken back.
 */
async function reviewRound(
  subject: Subject,
  paths: readonly string[],
  store: RoundsStore,
  { last }: Rounds,
  review: (subject: Subject) => Promise<CommitReview>,
): Promise<CommitReview> {
  if (!last) return review(subject);
  const hasSameBase = last.before === subject.before;
  const earlier = last.report.findings.filter(({ support }) => support !== "checked");
  const repo = await store.withLastTree(subject.repo);
  if (!repo) return review(hasSameBase ? { ...subject, earlier } : subject);
  const edited = await changedPaths(repo, last.after, subject.after);
  if (!hasSameBase) return reviewOnNewBase({ ...subject, repo }, last, paths, edited, review);
  const untouched = untouchedFindings(last, paths, edited);
  if (last.report.status !== "reviewed")
    return withOpenFindings(await review({ ...subject, earlier }), last, untouched);

  const followUp = await review({ ...subject, repo, earlier, followUpOf: last.after });
  const isLate = ({ id, file, severity, support }: Finding): boolean =>
    severity !== "critical" &&
    support !== "checked" &&
    paths.includes(file ?? "") &&
    !edited.includes(file ?? "") &&
    !earlier.some((known) => known.id === id);
  const late = followUp.report?.findings.filter(isLate).map(({ id }) => id);
  return withOpenFindings({ ...followUp, late }, last, untouched);
}

async function remember(store: RoundsStore, next: Rounds, view: Repository, review: CommitReview): Promise<void> {
  await store.save(next);
  if (next.passed || !review.failure) await store.keepObjects(next.passed ? undefined : view);
}
