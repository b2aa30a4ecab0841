import { type Change, withChange } from "../change/change.ts";
import type { Repository } from "../change/repository.ts";
import { messageOf } from "../errors.ts";
import type { Report } from "../report/report.ts";
import { headline, reviewerWarnings } from "../report/verdict.ts";
import type { ReviewRequest } from "../review/request.ts";
import { runReview } from "../review/review.ts";
import { type Configuration, loadSettings } from "../settings/load-settings.ts";
import { REPOSITORY_FILES } from "../settings/settings-file.ts";
import type { Attempt } from "./attempt.ts";
import { type GateSettings, seatAtGate } from "./gate-settings.ts";

export type CommitReview = Readonly<{
  /** Absent if not even the built-in checks could run. */
  report?: Report;
  /** Why no model's review could be had. */
  failure?: string | undefined;
  /** The commit changes nothing but the settings that kept it from being reviewed. */
  isRepair?: boolean;
}>;

export type Subject = Readonly<{ repo: Repository; before: string; after: string; message: string }> &
  Pick<ReviewRequest, "earlier" | "followUpOf">;

/** Left for the answer to reach the agent, before it gives up on the hook. */
const MARGIN_SECONDS = 10;

/** Never rejects: whatever goes wrong is a failure, beside as much of a report as could be had. */
export function reviewCommit(
  subject: Subject,
  { config, broken }: GateSettings,
  attempt: Attempt,
): Promise<CommitReview> {
  const { repo, before, after, message } = subject;
  return withChange(repo, { kind: "trees", before, after, message }, async (change) => {
    // Without the settings we would not know which files must not leave the machine.
    if (broken) return checksAlone(change, broken);
    return askModels(change, subject, config, attempt).catch((error) => checksAlone(change, messageOf(error)));
  }).catch((error) => ({ failure: messageOf(error) }));
}

async function askModels(
  change: Change,
  subject: Subject,
  config: Configuration,
  attempt: Attempt,
): Promise<CommitReview> {
  const { seats, notices } = await seatAtGate(config, { avoidVendor: attempt.vendor });
  const left = (attempt.hostTimeout ?? Number.POSITIVE_INFINITY) - MARGIN_SECONDS - process.uptime();
  const seconds = Math.max(0, Math.min(config.settings.timeout, left));
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const { earlier, followUpOf } = subject;
  const report = await runReview({
    change,
    config,
    seats,
    earlier,
    followUpOf,
    signal,
    onProgress: attempt.onProgress,
  });

  const isCutShort = signal.aborted && seconds < config.settings.timeout;
  const cutShort = isCutShort
    ? ["The agent's time for the hook ran out before Quorum's: run `quorum setup` again."]
    : [];
  const noted = { ...report, notices: [...report.notices, ...cutShort] };
  const wantsNoModel = config.settings.reviewers.length > 0 && seats.length === 0;
  if (report.status === "checks-only" && !wantsNoModel) {
    return { report: noted, failure: notices.join(" ") || headline(report) };
  }
  const failure = report.status === "failed" ? reviewerWarnings(report).join(" ") || headline(report) : undefined;
  return { report: { ...noted, notices: [...notices, ...noted.notices] }, failure };
}

async function checksAlone(change: Change, failure: string): Promise<CommitReview> {
  const config = await loadSettings({ door: "gate", cwd: change.repo.root, env: {} });
  const isRepair = change.files.every(({ path }) => REPOSITORY_FILES.some((name) => name === path));
  return { report: await runReview({ change, config, seats: [] }), failure, isRepair };
}
