import { digest } from "../../finding/identity/digest.ts";
import type { Report } from "../../finding/report.ts";
import type { Change } from "../../git/change/change.ts";
import type { GitHub } from "../../hosts/github/client.ts";
import { isRequired } from "../../render/verdict.ts";
import type { ReviewRequest } from "../../review/request.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import type { Settings } from "../../settings/options/table.ts";
import { type Visit, visit } from "./conversation.ts";
import { findRead, findStarted, newSalt, recordRead } from "./memory/read-files.ts";
import { followTracked, reconcile } from "./memory/reconcile.ts";
import { continueStory } from "./memory/story.ts";
import type { Tracked } from "./memory/tracked.ts";
import { planComments } from "./post/inline-comments.ts";
import { type News, type Published, publish } from "./post/publish.ts";
import type { Pull } from "./pull.ts";

/** Runs the engine with the door's reviewers. */
export type Review = (request: Omit<ReviewRequest, "seats">) => Promise<Report>;

type Target = Readonly<{ github: GitHub; pull: Pull }>;

const termsOf = ({ lens, prompt, promptFile, exclude }: Settings): string => digest(lens, prompt, promptFile, exclude);

/** Reviews what is new in the pull request, and tells it once. */
export async function reviewAndPost(
  target: Target,
  change: Change,
  config: Configuration,
  review: Review,
): Promise<Published> {
  const { github, pull } = target;
  const { settings } = config;
  const first = await visit(github, pull);
  // A required check is judged even then, so that it cannot turn green unread.
  if (first.isOutdated && !isRequired(settings)) {
    return tell(
      pull,
      first,
      withoutReview(pull, first, { status: "skipped", skipReason: "a newer push has replaced this one" }),
    );
  }

  const terms = termsOf(settings);
  const alreadyReviewed = findRead(change.files, first.history.memory?.read, terms);
  const linesRead = findStarted(change.files, first.history.memory?.read, terms);
  const known = await followTracked(change, first.history.findings, alreadyReviewed);
  const inState = (state: Tracked["state"]): Tracked[] =>
    known.map(({ finding }) => finding).filter((finding) => finding.state === state);
  const report = await review({
    change,
    config,
    alreadyReviewed,
    linesRead,
    earlier: inState("open"),
    dismissed: inState("dismissed"),
  });

  // While the models worked, somebody may have pushed or answered, or another run may have posted.
  const last = report.reviewers.some(({ calls }) => calls > 0) ? await visit(github, pull, first) : first;
  const { memory, findings, notices } = last.history;
  const ledger = await reconcile(
    change,
    report,
    last === first ? known : await followTracked(change, findings, alreadyReviewed),
  );
  const salt = (memory?.head === change.after && memory.read?.salt) || newSalt();
  const { reviewed, notReviewed } = report.coverage;
  // With nothing new to read, a skipped reviewer is no cause for a warning.
  const wasIdle = report.status !== "partial" && report.reviewers.every(({ status }) => status === "skipped");
  return tell(pull, last, {
    standing: {
      report: {
        ...report,
        reviewers: wasIdle ? [] : report.reviewers,
        notices: [...report.notices, ...notices],
      },
      story: continueStory(memory, change.after, report, alreadyReviewed.size + linesRead.size === 0),
      findings: ledger.findings,
      links: new Map(),
      problems: [],
    },
    comments: await planComments(github.dialect, change, ledger.fresh, settings.maxComments),
    readWithout: (forgotten) => {
      const coverage = { reviewed: reviewed.filter((path) => !forgotten.has(path)), notReviewed };
      const pastLimit = report.pastLimit?.filter(({ file }) => !forgotten.has(file));
      return recordRead(change.files, { coverage, pastLimit }, { salt, terms });
    },
  });
}

/** Says in the summary that there was no review, so that the verdict on an older head does not stand for this one. */
export async function postFailure({ github, pull }: Target, failure: string): Promise<Published> {
  const now = await visit(github, pull);
  const news = withoutReview(pull, now, { status: "failed", skipReason: null });
  return tell(pull, now, { ...news, standing: { ...news.standing, failure } });
}

async function tell(pull: Pull, { conversation, history, silence }: Visit, news: News): Promise<Published> {
  if (conversation) return publish(conversation, pull, history, news);
  return { standing: { ...news.standing, problems: silence ? [silence] : [] } };
}

function withoutReview(pull: Pull, { history }: Visit, outcome: Pick<Report, "status" | "skipReason">): News {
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
  const story = continueStory(history.memory, pull.head.sha, report, false);
  const standing = { report, story, findings: history.findings, links: new Map(), problems: [] };
  return { standing, comments: [], readWithout: () => history.memory?.read };
}
