import { messageOf } from "../../base/errors.ts";
import { countOf, listOf } from "../../base/text.ts";
import type { ProgressListener } from "../../finding/progress.ts";
import type { Report } from "../../finding/report.ts";
import { withCheckout } from "../../git/checkout.ts";
import type { Repository } from "../../git/repository.ts";
import type { ActionContext } from "../../hosts/github/actions/context.ts";
import { outputsOf } from "../../hosts/github/actions/outputs.ts";
import {
  addJobSummary,
  annotate,
  fail,
  JOB_SUMMARY_LIMIT,
  log,
  setOutputs,
  warn,
} from "../../hosts/github/actions/runner.ts";
import { connectGitHub } from "../../hosts/github/client.ts";
import { formatPlace } from "../../render/figures.ts";
import { exitCodeOf, explainGaps, isRequired, type Policy } from "../../render/verdict.ts";
import { runReview } from "../../review/review.ts";
import { warnOfPublicSubscriptions, withInputSeats } from "../../reviewers/ci/seats.ts";
import { type Configuration, loadSettings } from "../../settings/load-settings.ts";
import { withPullChange } from "./change.ts";
import { asSettingsError, SettingsError } from "./check-settings.ts";
import type { Published } from "./post/publish.ts";
import { renderSummary, verdictOf, warningsOf } from "./post/summary.ts";
import { parsePull } from "./pull.ts";
import { postFailure, type Review, reviewAndPost } from "./review-and-post.ts";
import { wholeReport } from "./whole-report.ts";

/** Shows the report in the job's log. */
type Show = (report: Report, config: Configuration) => void | Promise<void>;

/** For the command, when it stands in for the action: its flags, and its way of printing. */
type Caller = Readonly<{ given?: object; show?: Show }>;

const logFindings: Show = ({ status, findings, notices }) => {
  for (const finding of findings) log(`${finding.severity}: ${formatPlace(finding)} ${finding.title}`);
  // Where no model read the change, the notices say why, and a green step must not hide that.
  const isUnread = status === "checks-only" || status === "failed";
  for (const notice of notices) (isUnread ? warn : log)(`Note: ${notice}`);
};

const logStart: ProgressListener = (event) => {
  if (event.type !== "start") return;
  log(
    `Sending ${countOf(event.files, "file")} (${countOf(event.changedLines, "changed line")}) to ${listOf(event.reviewers)}.`,
  );
};

/** Reviews the pull request of a workflow run. Unless the settings make it a required check, only wrong settings fail. */
export async function runPullRequest(context: ActionContext, caller: Caller = {}): Promise<void> {
  const { env, cwd, event } = context;
  const { given = context.inputs, show = logFindings } = caller;
  const target = {
    github: connectGitHub(env, context.token),
    pull: parsePull({ number: event.number, ...Object(event.pull_request) }),
  };
  const request = { door: "pull-request", cwd, env, given } as const;
  let config: Configuration | undefined;
  let policy: Policy = { failOn: "never", strict: undefined };
  let areSettingsWrong = false;
  let skipped: readonly string[] = [];

  async function configure(repo: Repository, rulesTree: string, cwd: string): Promise<Configuration> {
    config = await loadSettings({ ...request, cwd, repo, rulesTree });
    policy = config.settings;
    warnOfPublicSubscriptions(config, event);
    return config;
  }
  const review: Review = (request) =>
    withInputSeats(request.config, async (seats, unseated, finish) => {
      skipped = unseated;
      return finish(await runReview({ ...request, seats, onProgress: logStart }));
    });
  async function attempt(checkout: Repository, cwd: string): Promise<Published> {
    // If the base cannot be fetched, only the checkout can tell that this is a required check. It cannot excuse one.
    const hinted = await loadSettings({ ...request, cwd, repo: checkout, rulesTree: "HEAD" }).catch(() => undefined);
    if (hinted && !isRequired(policy)) policy = hinted.settings;
    return withPullChange(
      { ...target, checkout, configure: (repo, base) => configure(repo, base, cwd) },
      (change, config) => reviewAndPost(target, change, config, review),
    );
  }
  async function start(): Promise<Published> {
    config = await loadSettings(request).catch(asSettingsError);
    policy = config.settings;
    return withCheckout(context, attempt);
  }

  const { standing, summary } = await start().catch((error) => {
    areSettingsWrong = error instanceof SettingsError;
    return postFailure(target, messageOf(error));
  });
  const report = wholeReport(standing);
  if (config) await show(report, config);
  for (const warning of warningsOf(standing)) warn(warning);
  if (!summary) report.findings.forEach(annotate);
  await addJobSummary(env, renderSummary(target.github, standing, "", JOB_SUMMARY_LIMIT));
  setOutputs(env, { ...outputsOf([report], skipped), status: report.status, "summary-url": summary?.html_url ?? "" });

  const { failOn, strict } = policy;
  const verdict = verdictOf(standing);
  const cause = `This step fails under \`fail-on: ${failOn}\`${strict ? " and `strict`" : ""}.`;
  process.exitCode = 0;
  if (areSettingsWrong) fail(`${standing.failure} Wrong settings fail this step, whatever \`fail-on\` is.`);
  else if (!isRequired(policy) || exitCodeOf(report, policy) === 0) log(verdict);
  else fail(`${verdict} ${explainGaps(report, policy, "input") ?? cause}`);
}
