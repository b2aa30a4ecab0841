import { messageOf } from "../../base/errors.ts";
import type { Log } from "../../base/log.ts";
import type { Report } from "../../finding/report.ts";
import { withCheckout } from "../../git/checkout.ts";
import type { Repository } from "../../git/repository.ts";
import type { CiJob } from "../../hosts/ci/job.ts";
import { outputsOf } from "../../hosts/ci/outputs.ts";
import { shortForm } from "../../render/short-form.ts";
import { exitCodeOf, explainGaps, failOnReached, isRequired, type Policy } from "../../render/verdict.ts";
import { warnOfPublicSubscriptions } from "../../reviewers/ci/seats.ts";
import { type Configuration, loadSettings } from "../../settings/load-settings.ts";
import { withPullChange } from "./change.ts";
import { asSettingsError, SettingsError } from "./check-settings.ts";
import { withJobReviewers } from "./job-reviewers.ts";
import type { Published } from "./post/publish.ts";
import { renderSummary, verdictOf, warningsOf } from "./post/summary.ts";
import { postFailure, reviewAndPost, startRun, wholeReport } from "./review-and-post.ts";
import { runForComment } from "./run-for-comment.ts";
import { runInQueue } from "./run-in-queue.ts";

/** Shows the report in the job's log. */
type Show = (report: Report, config: Configuration) => void | Promise<void>;

function logFindings(log: Log, { status, findings, notices }: Report): void {
  for (const finding of findings) log.info(shortForm(finding));
  // Where no model read the change, the notices say why, and a green step must not hide that.
  const isUnread = status === "checks-only" || status === "failed";
  for (const notice of notices) (isUnread ? log.warn : log.info)(`Note: ${notice}`);
}

/** Reviews the pull request of a CI job. Unless the settings make it a required check, only wrong settings fail. */
export async function runPullRequest(job: CiJob, show: Show = (report) => logFindings(job.log, report)): Promise<void> {
  const { env, cwd, event, given, log } = job;
  if (event.comment) return runForComment(job);
  if (event.isMergeQueue) return runInQueue(job);
  const pull = await job.openPullRequest();
  const request = { door: "pull-request", cwd, env, given } as const;
  let config: Configuration | undefined;
  let policy: Policy = { failOn: "never", strict: undefined };
  let areSettingsWrong = false;
  let skipped: readonly string[] = [];

  async function configure(repo: Repository, rulesTree: string, cwd: string): Promise<Configuration> {
    config = await loadSettings({ ...request, cwd, repo, rulesTree });
    policy = config.settings;
    if (event.isRepositoryPublic) warnOfPublicSubscriptions(config, log);
    return config;
  }
  async function attempt(checkout: Repository, cwd: string): Promise<Published> {
    // If the base cannot be fetched, only the checkout can tell that this is a required check. It cannot excuse one.
    const hinted = await loadSettings({ ...request, cwd, repo: checkout, rulesTree: "HEAD" }).catch(() => undefined);
    if (hinted && !isRequired(policy)) policy = hinted.settings;
    return withPullChange(
      pull,
      checkout,
      (repo, base) => configure(repo, base, cwd),
      (change, config) =>
        withJobReviewers(config, log, async (reviewers, unseated) => {
          skipped = unseated;
          return reviewAndPost(await startRun(pull, change, config, reviewers), { maySkip: true });
        }),
    );
  }
  async function start(): Promise<Published> {
    config = await loadSettings(request).catch(asSettingsError);
    policy = config.settings;
    return withCheckout(job, attempt);
  }

  const published = await start().catch((error) => {
    areSettingsWrong = error instanceof SettingsError;
    return postFailure(pull, messageOf(error));
  });
  const report = wholeReport(published);
  if (config) await show(report, config);
  for (const warning of warningsOf(published)) log.warn(warning);
  if (!published.summary) report.findings.forEach(log.annotate);
  await job.addSummary(renderSummary(published, "", job.summaryLimit));
  job.setOutputs({
    ...outputsOf([report], skipped),
    status: report.status,
    "summary-url": published.summary?.url ?? "",
  });

  const { strict } = policy;
  const failOn = failOnReached(report, policy);
  const verdict = verdictOf(published);
  const cause = `This step fails under \`fail-on: ${failOn}\`${strict ? " and `strict`" : ""}.`;
  if (areSettingsWrong) log.fail(`${published.failure} Wrong settings fail this step, whatever \`fail-on\` is.`);
  else if (!isRequired(policy, report) || exitCodeOf(report, policy) === 0) log.info(verdict);
  else log.fail(`${verdict} ${explainGaps(report, policy, "input") ?? cause}`);
}
