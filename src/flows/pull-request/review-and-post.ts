import type { Followed } from "../../finding/identity/follow.ts";
import { byImportance } from "../../finding/order.ts";
import type { Report } from "../../finding/report.ts";
import type { Change } from "../../git/change/change.ts";
import type { PullRequest } from "../../hosts/host.ts";
import { totalCost } from "../../render/figures.ts";
import { isRequired } from "../../render/verdict.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { followTracked, reconcile } from "../tracking/reconcile.ts";
import { applyTeamDismissals } from "../tracking/team-dismissed.ts";
import { isOpen, type Tracked, withoutTracking } from "../tracking/tracked.ts";
import { type Conversed, converse } from "./conversation/converse.ts";
import { findRaised } from "./conversation/raised.ts";
import { readIntent } from "./intent.ts";
import { type History, readHistory } from "./memory/history.ts";
import { hashInstructions } from "./memory/instructions.ts";
import { withoutFilesInDoubt } from "./memory/read-again.ts";
import { findRead, newSalt, recordRead } from "./memory/read-files.ts";
import { addHandled, updateRecap } from "./memory/recap.ts";
import { planComments } from "./post/inline-comments.ts";
import { type Published, publish, type Update } from "./post/publish.ts";
import { type Consultant, consult, modelsOf, type Reviewers } from "./reviewers.ts";
import { findSkipReason } from "./skip.ts";

/** One run on a pull request, after it has answered the comments that were waiting. */
export type Run = Readonly<{
  pull: PullRequest;
  change: Change;
  config: Configuration;
  reviewers: Reviewers;
  consultant: Consultant;
  conversed: Conversed;
}>;

export async function startRun(
  opened: PullRequest,
  change: Change,
  config: Configuration,
  reviewers: Reviewers,
): Promise<Run> {
  // Where no check is at stake, a forged record is not worth the cost of reading everything in each run.
  const trusting = { ...opened, read: async () => ({ ...(await opened.read()), limitedTrust: undefined }) };
  const pull = isRequired(config.settings) ? opened : trusting;
  const given = { pull, change, config, consultant: consult(change, config, reviewers) };
  return { ...given, reviewers, conversed: await converse(given) };
}

/** Reviews what is new in the pull request, and posts each finding once. `maySkip`: drafts and labels count. */
export async function reviewAndPost(run: Run, { maySkip }: Readonly<{ maySkip: boolean }>): Promise<Published> {
  const { pull, config, reviewers, conversed } = run;
  const { history, problems } = conversed;
  const { settings } = config;
  // A run without a model leaves the request to one that has a key.
  const requests = modelsOf(reviewers.seats).length > 0 ? conversed.reviewRequests : [];
  const asked = maySkip && requests.length === 0 ? findSkipReason(pull, settings) : undefined;
  const unwanted = history.blocked?.code === "new-head" ? "a newer push has replaced this one" : asked;
  // A required check must not turn green unread: not after a newer push, nor on the word of a fork's author.
  const skipReason = isRequired(settings) ? !pull.isFromFork && asked : unwanted;
  if (skipReason)
    return publish(pull, history, withoutReview(pull, history, { status: "skipped", skipReason }), problems);
  const notices = asked ? [`A required check reviews a fork's pull request even though ${asked}.`] : [];
  return reviewNew(run, requests, notices);
}

/** With `requests` for a fresh review, all of it is new. */
async function reviewNew(run: Run, requests: readonly string[], ownNotices: readonly string[]): Promise<Published> {
  const { pull, change, reviewers, consultant, conversed } = run;
  const first = conversed.history;
  const capped = consultant.withCapLeft();
  const settings = { ...capped.settings, cache: capped.settings.cache && requests.length === 0 };
  const config = { ...capped, settings };
  const read = requests.length === 0 && !first.isForgeable ? first.memory?.read : undefined;
  const instructions = await hashInstructions(change, config, modelsOf(reviewers.seats), read?.panel);
  const { alreadyReviewed: unchanged, linesRead } = findRead(change.files, read, instructions);
  const follow = async ({ findings }: History): Promise<Followed<Tracked>[]> =>
    applyTeamDismissals(change, config, await followTracked(change, findings, unchanged));
  const known = await follow(first);
  const alreadyReviewed = withoutFilesInDoubt(unchanged, change, known, read?.head !== change.after);
  const inState = (state: Tracked["state"]): Tracked[] =>
    known.map(({ finding }) => finding).filter((finding) => finding.state === state);
  const [earlier, dismissed] = [first.isForgeable ? [] : inState("open"), inState("dismissed")];
  const intent = await readIntent(pull);
  const report = await reviewers.review({ change, config, intent, alreadyReviewed, linesRead, earlier, dismissed });

  // While the models worked, somebody may have pushed or answered, or another run may have posted.
  const last = report.reviewers.some(({ calls }) => calls > 0) ? await readHistory(pull, first) : first;
  const { memory, notices } = last;
  const knownNow = last === first ? known : await follow(last);
  const { findings: joined, fresh, reported } = await reconcile(change, report, knownNow);
  // A forged record of a finding must not stand in for what this run says of it.
  const asReported = (finding: Tracked): Tracked =>
    (isOpen(finding) && reported.find(({ id }) => id === finding.id)) || finding;
  const findings = last.isForgeable ? joined.map(asReported) : joined;
  consultant.costs.push(...report.reviewers.map(({ costUsd }) => costUsd));
  const counted = consultant.costs.length;
  const raised = await findRaised(pull, last.blocked ? [] : last.said.threads, fresh, consultant);
  const recap = addHandled(
    updateRecap(memory, change.after, report, alreadyReviewed.size + linesRead.size === 0),
    requests,
  );
  const raisedNotices = [...raised].map(
    ({ title }) => `"${title}" gets no comment, as someone has raised it in a thread.`,
  );
  const salt = (memory?.head === change.after && memory.read?.salt) || newSalt();
  const { reviewed, notReviewed } = report.coverage;
  const head = report.reviewers.some(({ status }) => status === "failed") ? undefined : change.after;
  // With nothing new to read, a skipped reviewer is no cause for a warning.
  const wasIdle = report.status !== "partial" && report.reviewers.every(({ status }) => status === "skipped");
  return publish(
    pull,
    last,
    {
      report: {
        ...report,
        reviewers: wasIdle ? [] : report.reviewers,
        notices: [...report.notices, ...ownNotices, ...notices, ...raisedNotices],
      },
      recap: { ...recap, costUsd: totalCost([recap.costUsd, ...consultant.costs.slice(counted)]) },
      findings,
      comments: await planComments(
        pull.dialect,
        change,
        fresh.filter((finding) => !raised.has(finding)),
        settings.maxComments,
      ),
      readWithout: (forgotten) => {
        const coverage = { reviewed: reviewed.filter((path) => !forgotten.has(path)), notReviewed };
        const pastLimit = report.pastLimit?.filter(({ file }) => !forgotten.has(file));
        return { ...recordRead(change.files, { coverage, pastLimit }, { salt, instructions }), head };
      },
    },
    conversed.problems,
  );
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
  findings: findings.filter(isOpen).map(withoutTracking).sort(byImportance),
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
