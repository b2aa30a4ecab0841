import { QuorumError } from "../../../base/errors.ts";
import { runByNumber } from "../../../flows/pull-request/run-by-number.ts";
import type { CiSystem } from "../../../hosts/ci/systems.ts";
import { runReview } from "../../../review/review.ts";
import { loadSettings } from "../../../settings/load-settings.ts";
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

/** `--pr`, with or without `--post`. */
export async function reviewInTerminal(typed: string, post: boolean, given: object): Promise<void> {
  const number = Number(/^[#!]?([1-9]\d{0,9})$/.exec(typed.trim())?.[1]);
  if (!number)
    throw new QuorumError(`\`--pr\` cannot be "${typed}".`, "Give the pull request's number, as in `--pr 12`.");
  const outcome = await runByNumber({
    cwd: process.cwd(),
    env: process.env,
    given,
    number,
    post,
    seating: { confirm: isInteractive() ? askSeating : undefined },
    review(request) {
      const progress = showProgress();
      return runReview({ ...request, onProgress: progress.listener }).finally(progress.stop);
    },
    warn: tell,
  });
  if ("forecast" in outcome) return printForecast(outcome.forecast, outcome.config);
  const { report, config, isSaved, published } = outcome;
  await printReport(report, config, isSaved);
  if (!published) return;
  const problems = published.problems.join(" ");
  if (!published.summary) throw new QuorumError(problems, "The review is printed above.");
  tell(`${problems} Posted: ${published.summary.url}`.trim());
}
