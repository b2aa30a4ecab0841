import { digest } from "../../finding/identity/digest.ts";
import { byImportance } from "../../finding/order.ts";
import type { Report } from "../../finding/report.ts";
import type { Change } from "../../git/change/change.ts";
import type { PullRequest } from "../../hosts/host.ts";
import { isRequired } from "../../render/verdict.ts";
import type { ReviewRequest } from "../../review/request.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import type { Settings } from "../../settings/options/table.ts";
import { type History, readHistory } from "./memory/history.ts";
import { findRead, newSalt, recordRead } from "./memory/read-files.ts";
import { updateRecap } from "./memory/recap.ts";
import { followTracked, reconcile } from "./memory/reconcile.ts";
import { isOpen, type Tracked } from "./memory/tracked.ts";
import { planComments } from "./post/inline-comments.ts";
import { type Published, publish, type Update } from "./post/publish.ts";

/** Runs the engine with the door's reviewers. */
export type Review = (request: Omit<ReviewRequest, "seats">) => Promise<Report>;

/** A file counts as read only under the same instructions. */
const instructionsOf = ({ lens, prompt, promptFile, exclude }: Settings): string =>
  digest(lens, prompt, promptFile, exclude);

/** Reviews what is new in the pull request, and posts each finding once. */
export async function reviewAndPost(
  pull: PullRequest,
  change: Change,
  config: Configuration,
  review: Review,
): Promise<Published> {
  const { settings } = config;
  const first = await readHistory(pull);
  // A required check is judged even after a newer push, so that it cannot turn green unread.
  if (first.blocked?.code === "new-head" && !isRequired(settings)) {
    const skipReason = "a newer push has replaced this one";
    return publish(pull, first, withoutReview(pull, first, { status: "skipped", skipReason }));
  }

  const instructions = instructionsOf(settings);
  const { alreadyReviewed, linesRead } = findRead(change.files, first.memory?.read, instructions);
  const known = await followTracked(change, first.findings, alreadyReviewed);
  const inState = (state: Tracked["state"]): Tracked[] =>
    known.map(({ finding }) => finding).filter((finding) => finding.state === state);
  const [earlier, dismissed] = [inState("open"), inState("dismissed")];
  const report = await review({ change, config, alreadyReviewed, linesRead, earlier, dismissed });

  // While the models worked, somebody may have pushed or answered, or another run may have posted.
  const last = report.reviewers.some(({ calls }) => calls > 0) ? await readHistory(pull, first) : first;
  const { memory, notices } = last;
  const knownNow = last === first ? known : await followTracked(change, last.findings, alreadyReviewed);
  const { findings, fresh } = await reconcile(change, report, knownNow);
  const salt = (memory?.head === change.after && memory.read?.salt) || newSalt();
  const { reviewed, notReviewed } = report.coverage;
  // With nothing new to read, a skipped reviewer is no cause for a warning.
  const wasIdle = report.status !== "partial" && report.reviewers.every(({ status }) => status === "skipped");
  return publish(pull, last, {
    report: { ...report, reviewers: wasIdle ? [] : report.reviewers, notices: [...report.notices, ...notices] },
    recap: updateRecap(memory, change.after, report, alreadyReviewed.size + linesRead.size === 0),
    findings,
    comments: await planComments(pull.dialect, change, fresh, settings.maxComments),
    readWithout: (forgotten) => {
      const coverage = { reviewed: reviewed.filter((path) => !forgotten.has(path)), notReviewed };
      const pastLimit = report.pastLimit?.filter(({ file }) => !forgotten.has(file));
      return recordRead(change.files, { coverage, pastLimit }, { salt, instructions });
    },
  });
}

/** Says in the summary that there was no review, so that the verdict on an older head does not stand for this one. */
export async function postFailure(pull: PullRequest, failure: string): Promise<Published> {
  const history = await readHistory(pull);
  return publish(pull, history, { ...withoutReview(pull, history, { status: "failed", skipReason: null }), failure });
}

/** The report on the whole pull request: this run's, with every finding that is open. */
export const wholeReport = ({ report, recap, findings }: Published): Report => ({
  ...report,
  summary: recap.overview,
  findings: findings
    .filter(isOpen)
    .map(({ state: _s, commit: _c, fixedIn: _f, mark: _m, causes: _a, isStillResolved: _r, ...finding }) => finding)
    .sort(byImportance),
});

function withoutReview(pull: PullRequest, history: History, outcome: Pick<Report, "status" | "skipReason">): Update {
  const report: Report = {
    schemaVersion: 1,
    ...outcome,
    summary: "",
    findings: [],
    dropped: [],
    reviewers: [],
    coverage: { reviewed: [], notReviewed: [] },
    symbols: [],
    notices: [],
    changedLines: 0,
    ms: 0,
  };
  const recap = updateRecap(history.memory, pull.head, report, false);
  return { report, recap, findings: history.findings, comments: [], readWithout: () => history.memory?.read };
}
