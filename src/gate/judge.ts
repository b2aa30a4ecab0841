import { unique } from "../collections.ts";
import { messageOf } from "../errors.ts";
import type { Finding } from "../report/report.ts";
import { loadDismissals } from "../store/dismissals.ts";
import { saveLastReview } from "../store/last-review.ts";
import type { Attempt, Decision } from "./attempt.ts";
import { baseTreeOf } from "./base-tree.ts";
import { changedPaths } from "./changed-paths.ts";
import { decide, dismissalNotes } from "./decide.ts";
import { loadGateSettings } from "./gate-settings.ts";
import { withHeldFindings } from "./held-findings.ts";
import { type CommitReview, reviewCommit, type Subject } from "./review-commit.ts";
import { fingerprintOf, openRounds, type Rounds, type RoundsStore, roundsFor } from "./rounds.ts";
import type { PlannedCommit } from "./shell/world.ts";
import { dismissalOf, isProven } from "./verdict.ts";

const NEW_TERMS = "Quorum's settings have changed since it first blocked this commit. That lifts no finding.";

/** Reviews a commit that is about to be made, and counts the round. */
export async function judgeCommit(commit: PlannedCommit, attempt: Attempt): Promise<Decision> {
  const { repo, parents, tree: after, message } = commit;
  const notices: string[] = [];
  const [store, gateSettings, before, dismissals] = await Promise.all([
    openRounds(repo, attempt.conversation),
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
  const open = earlier.filter((finding) => !dismissalOf(finding, dismissals));
  const subject = { repo, before, after, message };
  const fresh: CommitReview = isUnchanged
    ? { report: last.report }
    : await reviewCommit(await followingUp(subject, store, rounds, open), gateSettings, attempt);
  const terms = rounds.terms ?? { maxReviews: settings.maxReviews, fingerprint: fingerprintOf(settings) };
  const hasNewTerms = terms.fingerprint !== fingerprintOf(settings);
  if (hasNewTerms) notices.push(NEW_TERMS);
  const review = hasNewTerms ? await withHeldFindings(fresh, subject, rounds) : fresh;
  const maxReviews = Math.max(terms.maxReviews, settings.maxReviews);
  const { feedback, notes, blockedOn } = decide(review, { ...settings, maxReviews }, rounds, dismissals, attempt);

  const isBlocked = blockedOn.length > 0;
  const next: Rounds = {
    head: rounds.head,
    trail: rounds.trail,
    // No count lets a proven finding through, so it must not spend the tries of the others.
    blocks: rounds.blocks + Number(isBlocked && !blockedOn.some(isProven)),
    blockedFiles: isBlocked ? filesAtFault(blockedOn, paths) : rounds.blockedFiles,
    passed: feedback ? undefined : after,
    last: review.report && !review.failure ? { before, after, report: review.report } : rounds.last,
    terms: isBlocked ? terms : rounds.terms,
  };
  await remember(store, next, commit, review).catch((error) => notices.push(messageOf(error)));
  const dismissed = dismissalNotes([...earlier, ...(review.report?.findings ?? [])], dismissals);
  return { feedback, notes: unique([...notes, ...dismissed, ...(review.report?.notices ?? []), ...notices]) };
}

/** A finding in a file outside the change, such as a broken caller, may be the fault of any file in it. */
function filesAtFault(findings: readonly Finding[], paths: readonly string[]): readonly string[] {
  const files = unique(findings.map(({ file }) => file ?? ""));
  return files.every((file) => paths.includes(file)) ? files : paths;
}

/** A later round asks about the open findings and the edits since, if the last one read everything. */
async function followingUp(
  subject: Subject,
  store: RoundsStore,
  { last }: Rounds,
  open: readonly Finding[],
): Promise<Subject> {
  if (last?.before !== subject.before) return subject;
  const earlier = open.filter(({ support }) => support !== "checked");
  const repo = last.report.status === "reviewed" ? await store.withLastTree(subject.repo) : undefined;
  return repo ? { ...subject, repo, earlier, followUpOf: last.after } : { ...subject, earlier };
}

async function remember(
  store: RoundsStore,
  next: Rounds,
  { repo }: PlannedCommit,
  review: CommitReview,
): Promise<void> {
  if (review.report) await saveLastReview(repo, review.report, "gate");
  await store.save(next);
  if (next.passed) await store.forgetObjects();
  else if (!review.failure) await store.keepObjects(repo);
}
