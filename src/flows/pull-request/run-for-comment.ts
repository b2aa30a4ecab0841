import { messageOf } from "../../base/errors.ts";
import { countOf } from "../../base/text/text.ts";
import { withCheckout } from "../../git/checkout.ts";
import type { CiJob } from "../../hosts/ci/job.ts";
import { outputsOf } from "../../hosts/ci/outputs.ts";
import type { PullRequest } from "../../hosts/host.ts";
import { exitCodeOf, isRequired, type Policy } from "../../render/verdict.ts";
import { loadSettings } from "../../settings/load-settings.ts";
import { hasWriteAccess } from "./access.ts";
import { withPullChange } from "./change.ts";
import { withJobReviewers } from "./job-reviewers.ts";
import type { Published } from "./post/publish.ts";
import { verdictOf, warningsOf } from "./post/summary.ts";
import { type Run, reviewAndPost, startRun, wholeReport } from "./review-and-post.ts";

/** The job that a comment started. It is not the required check, so whatever goes wrong, it only warns. */
export async function runForComment(job: CiJob): Promise<void> {
  job.setOutputs({ ...outputsOf([]), status: "skipped" });
  await respond(job).catch((error) => job.log.warn(`The comment waits for the next run. ${messageOf(error)}`));
}

async function respond(job: CiJob): Promise<void> {
  const { env, event, given, log } = job;
  if (!event.pullRequest) return log.info("Nothing to do: the comment is not on a pull request.");
  if (event.comment?.isBot) return log.info("Nothing to do: the comment is a bot's.");
  const pull = await job.openPullRequest();
  if (!(await hasWriteAccess(pull, event.comment?.author))) {
    return log.info("Nothing to do: the comment's author is not known to have write access.");
  }
  await withCheckout(job, (checkout, cwd) =>
    withPullChange(
      pull,
      checkout,
      (repo, rulesTree) => loadSettings({ door: "pull-request", cwd, env, given, repo, rulesTree }),
      (change, config) =>
        withJobReviewers(config, log, async (reviewers, unseated) => {
          const run = await startRun(pull, change, config, reviewers);
          await followUp(job, run, unseated);
        }),
    ),
  );
}

/** An answer alone needs no review. A request for one does, and so does a summary that no longer holds. */
async function followUp(job: CiJob, run: Run, unseated: readonly string[]): Promise<void> {
  const { log } = job;
  const { answers, problems, history, reviewRequests } = run.conversed;
  log.info(`Posted ${countOf(answers, "answer")}.`);
  if (reviewRequests.length === 0 && !history.isSummaryBehind) {
    for (const problem of [...problems, history.blocked?.message ?? []].flat()) log.warn(problem);
    return;
  }
  const published = await reviewAndPost(run, { maySkip: true });
  const report = wholeReport(published);
  for (const warning of warningsOf(published)) log.warn(warning);
  log.info(verdictOf(published));
  const url = published.summary?.url ?? "";
  job.setOutputs({ ...outputsOf([report], unseated), status: report.status, "summary-url": url });
  await updateCheck(job, run.pull, published, run.config.settings);
}

async function updateCheck(job: CiJob, pull: PullRequest, published: Published, policy: Policy): Promise<void> {
  const report = wholeReport(published);
  if (!isRequired(policy, report)) return;
  const byHand = "To update the required check, run the review's job again.";
  try {
    if (!(await job.rerunReview?.(pull.head, exitCodeOf(report, policy) === 0))) job.log.warn(byHand);
  } catch (error) {
    job.log.warn(`${byHand} ${messageOf(error)}`);
  }
}
