import { resolve } from "node:path";
import { unique } from "../../../base/collections.ts";
import { type Environment, variable } from "../../../base/environment.ts";
import { QuorumError } from "../../../base/errors.ts";
import { markFindings } from "../../../finding/identity/follow.ts";
import { loadDismissals } from "../../../flows/local/store/dismissals.ts";
import { saveLastReview } from "../../../flows/local/store/last-review.ts";
import { withPullChange } from "../../../flows/pull-request/change.ts";
import { type Review, reviewAndPost, wholeReport } from "../../../flows/pull-request/review-and-post.ts";
import { codeAfter } from "../../../git/change/code-after.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import type { CiSystem } from "../../../hosts/ci/systems.ts";
import { connectGitHub, tokenOf } from "../../../hosts/github/client.ts";
import { findRepository } from "../../../hosts/github/find-repository.ts";
import { readPullRequest } from "../../../hosts/github/pull-request.ts";
import { forecastReview } from "../../../review/forecast.ts";
import { runReview } from "../../../review/review.ts";
import { seatReviewers } from "../../../reviewers/seating.ts";
import { readDotenv } from "../../../settings/dotenv.ts";
import { layerOf } from "../../../settings/layers.ts";
import { type Configuration, loadSettings } from "../../../settings/load-settings.ts";
import { withLocalExclusions } from "../../../settings/local-exclusions.ts";
import { requireOption } from "../../../settings/options/table.ts";
import { askSeating } from "../terminal/ask-seating.ts";
import { isInteractive, tell } from "../terminal/output.ts";
import { printForecast, printReport, showReport } from "../terminal/print-report.ts";
import { showProgress } from "../terminal/progress.ts";

/** In a CI job for a pull request, the command runs the same flow as the action. */
export async function reviewInJob(ci: CiSystem, given: object): Promise<void> {
  const job = { ...(await ci.openJob(process.env, process.cwd())), given };
  const { settings } = await loadSettings({ door: "pull-request", cwd: job.cwd, env: job.env, given });
  if (settings.dryRun) return reviewInTerminal(String(job.event.pullRequest?.number), false, given);
  const { runPullRequest } = await import("../../../flows/pull-request/run-in-ci.ts");
  await runPullRequest(job, (report, config) => showReport(report, config, false));
  process.exitCode = job.log.hasFailed() ? 1 : 0;
}

/** `--pr`. Without `--post` it reads no comments, and reviews the whole pull request. */
export async function reviewInTerminal(typed: string, post: boolean, given: object): Promise<void> {
  const number = Number(/^#?([1-9]\d{0,9})$/.exec(typed.trim())?.[1]);
  if (!number)
    throw new QuorumError(`\`--pr\` cannot be "${typed}".`, "Give the pull request's number, as in `--pr 12`.");
  const cwd = process.cwd();
  const checkout = await openRepository(cwd, process.env);
  const { env, fromDotenv } = await withDotenv(checkout, process.env);
  const token = tokenOf(env);
  if (post && !token) {
    throw new QuorumError("`--post` needs a token.", "Set GITHUB_TOKEN, for example to what `gh auth token` prints.");
  }
  const { repository, remoteName } = await findRepository(checkout, env);
  const pull = await readPullRequest({ ...connectGitHub(env, token, repository), remoteName }, number);

  // In a terminal the exit code follows the terminal's default.
  const lowest = layerOf({ failOn: requireOption("fail-on").default }, "the defaults", "user");
  const configure = async (repo: Repository, rulesTree: string): Promise<Configuration> => ({
    ...(await loadSettings({ door: "pull-request", cwd, env, repo, rulesTree, given, lowest })),
    fromDotenv,
  });
  await withPullChange(pull, checkout, configure, async (change, ofBase) => {
    const settled = variable(env, "GITHUB_ACTIONS")
      ? ofBase
      : await withLocalExclusions(ofBase, change.repo, { settled: [pull.base], after: change.after });
    const { seats, notices, choseChecks } = await seatReviewers(settled, {
      confirm: isInteractive() ? askSeating : undefined,
    });
    const config = { ...settled, notices: [...settled.notices, ...notices] };
    if (config.settings.dryRun) return printForecast(await forecastReview({ change, config, seats }), config);
    const review: Review = (request) => {
      const progress = showProgress();
      return runReview({ ...request, seats, choseChecks, onProgress: progress.listener }).finally(progress.stop);
    };
    const published = post ? await reviewAndPost(pull, change, config, review) : undefined;
    const report = published
      ? wholeReport(published)
      : await review({ change, config, dismissed: await loadDismissals(checkout, tell) });
    const marked = await markFindings(codeAfter(change), report.findings);
    await printReport(report, config, await saveLastReview(checkout, report.status, marked, "pull-request"));
    if (!published) return;
    const problems = published.problems.join(" ");
    if (!published.summary) throw new QuorumError(problems, "The review is printed above.");
    tell(`${problems} Posted: ${published.summary.url}`.trim());
  });
}

/** Only keys and the token come from `.env`, and not on a runner, where the checkout is the code under review. */
async function withDotenv(repo: Repository, env: Environment): Promise<Pick<Configuration, "env" | "fromDotenv">> {
  const folders = variable(env, "GITHUB_ACTIONS") ? [] : unique([repo.root, resolve(repo.root, repo.prefix)]);
  const added = Object.entries((await readDotenv(folders)).credentials).filter(([name]) => !variable(env, name));
  return { env: { ...env, ...Object.fromEntries(added) }, fromDotenv: new Set(added.map(([name]) => name)) };
}
