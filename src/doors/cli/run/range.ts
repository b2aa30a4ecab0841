import { withRangeRequest } from "../../../flows/pull-request/run-on-range.ts";
import type { JobRange } from "../../../hosts/ci/ranges.ts";
import { forecastReview } from "../../../review/forecast.ts";
import { runReview } from "../../../review/review.ts";
import { printForecast, printReport } from "../terminal/print-report.ts";
import { showProgress } from "../terminal/progress.ts";

/** In a CI job that cannot post, the command prints the review of the job's pull request. */
export function reviewRange(range: JobRange, given: object, paths: readonly string[]): Promise<void> {
  return withRangeRequest(range, { cwd: process.cwd(), env: process.env, given, paths }, async (request) => {
    if (request.config.settings.dryRun) return printForecast(await forecastReview(request), request.config);
    const progress = showProgress();
    const report = await runReview({ ...request, onProgress: progress.listener }).finally(progress.stop);
    await printReport(report, request.config, false);
  });
}
