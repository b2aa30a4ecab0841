import type { Log } from "../../base/log.ts";
import { countOf, listOf } from "../../base/text/text.ts";
import type { ProgressEvent } from "../../finding/progress.ts";
import { runReview } from "../../review/review.ts";
import { guardCredentials } from "../../reviewers/ci/credentials.ts";
import { withRunnerAgents } from "../../reviewers/ci/seats.ts";
import { seatReviewers } from "../../reviewers/seating.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import type { Reviewers } from "./reviewers.ts";

function logStart(log: Log, event: ProgressEvent): void {
  if (event.type !== "start") return;
  log.info(
    `Sending ${countOf(event.files, "file")} (${countOf(event.changedLines, "changed line")}) to ${listOf(event.reviewers)}.`,
  );
}

/** Lends a CI job's reviewers. `unseated` names those that have no credential. */
export async function withJobReviewers<T>(
  config: Configuration,
  log: Log,
  use: (reviewers: Reviewers, unseated: readonly string[]) => Promise<T>,
): Promise<T> {
  const credentials = guardCredentials(config, log);
  const { seats, unseated } = await seatReviewers(config, { isOnRunner: true });
  return withRunnerAgents(credentials, log, (withSeats) => {
    const onProgress = (event: ProgressEvent): void => logStart(log, event);
    const reviewers: Reviewers = {
      seats,
      review: async (request) =>
        (await withSeats(request.config, (panel) => runReview({ ...request, ...panel, onProgress }))).report,
      withSeats: async (use) => (await withSeats(config, (panel) => use(panel.seats))).report,
    };
    return use(reviewers, unseated);
  });
}
