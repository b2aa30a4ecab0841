import { messageOf } from "../../base/errors.ts";
import { CHECKS, type Report } from "../../finding/report.ts";
import { type Change, withChange } from "../../git/change/change.ts";
import type { Repository } from "../../git/repository.ts";
import { headline, reviewerWarnings } from "../../render/verdict.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { runReview } from "../../review/review.ts";
import type { Seat } from "../../reviewers/reviewer.ts";
import { seatReviewers } from "../../reviewers/seating.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import { type Configuration, loadSettings } from "../../settings/load-settings.ts";
import { isSettingsFile } from "../../settings/settings-file.ts";
import type { Attempt } from "./attempt.ts";
import type { GateSettings } from "./gate-settings.ts";

export type CommitReview = Readonly<{
  /** Absent if not even the built-in checks could run. */
  report?: Report;
  /** Why no model's review could be had. */
  failure?: string | undefined;
  /** The commit changes nothing but the settings that kept it from being reviewed. */
  isRepair?: boolean;
  /** The files that the commit keeps from the models by an exclusion that it adds itself. */
  selfExcluded?: readonly string[];
  /** The ids of warnings that a later round raised anew in files that were not edited. They are shown, and do not block. */
  late?: readonly string[] | undefined;
}>;

export type Subject = Readonly<{ repo: Repository; before: string; after: string; message: string }> &
  Pick<ReviewRequest, "earlier" | "followUpOf" | "keepApart">;

/** Left for the answer to reach the agent, before it gives up on the hook. */
const MARGIN_SECONDS = 10;

/** Never rejects: whatever goes wrong is a failure, beside as much of a report as could be had. */
export function reviewCommit(
  subject: Subject,
  { config, broken }: GateSettings,
  attempt: Attempt,
): Promise<CommitReview> {
  const { repo, before, after, message, ...known } = subject;
  return withChange(repo, { kind: "trees", before, after, message }, async (change) => {
    // Without the settings we would not know which files must not leave the machine.
    if (broken) return checksAlone(change, broken);
    return askModels({ ...known, change, config }, attempt).catch((error) => checksAlone(change, messageOf(error)));
  }).catch((error) => ({ failure: messageOf(error) }));
}

async function askModels(request: Omit<ReviewRequest, "seats">, attempt: Attempt): Promise<CommitReview> {
  const { config } = request;
  const { seats, notices } = await seatReviewers(config, { avoidVendor: attempt.vendor });
  const left = (attempt.hostTimeout ?? Number.POSITIVE_INFINITY) - MARGIN_SECONDS - process.uptime();
  const seconds = Math.max(0, Math.min(config.settings.timeout, left));
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const report = await runReview({ ...request, seats, signal, onProgress: attempt.onProgress });

  const isCutShort = signal.aborted && seconds < config.settings.timeout;
  const cutShort = isCutShort
    ? ["The agent's time for the hook ran out before Quorum's: run `quorum setup` again."]
    : [];
  // Without a seat the notices are advice on finding one, which is too long to hear at every commit.
  const told = [...(seats.length > 0 ? notices : []), ...report.notices, ...cutShort];
  return { report: { ...report, notices: told }, failure: failureOf(report, seats, config) };
}

/** Why no model read any of a commit that needed it, unless that is the user's own choice. */
function failureOf(report: Report, seats: readonly Seat[], config: Configuration): string | undefined {
  if (report.status === "failed") return reviewerWarnings(report).join(" ") || headline(report);
  const gaps = report.coverage.notReviewed.filter(({ byDesign }) => !byDesign);
  if (gaps.length === 0) return undefined;
  if (seats.length > 0) {
    const isAnyRead = report.coverage.reviewed.length > 0 || report.reviewers.some(({ status }) => status === "ok");
    // A commit that excludes its own files must not get round `on-error: deny`.
    const isExcluded = excludedBy(config.settings.onError === "deny" ? config.exclusions : []);
    const missed = isAnyRead ? gaps.filter(({ file }) => isExcluded(file)) : gaps;
    return missed.length > 0 ? `${missed.map(({ file, reason }) => `${file}: ${reason}`).join("; ")}.` : undefined;
  }
  if (config.settings.reviewers.length > 0) return undefined;
  return config.repositoryReviewers.includes(CHECKS)
    ? "This repository's settings ask for the built-in checks alone."
    : "No model is set up: see `quorum doctor`.";
}

async function checksAlone(change: Change, failure: string): Promise<CommitReview> {
  const isRepair = change.files.every(({ path }) => isSettingsFile(path));
  return { report: await checkByDefaults(change), failure, isRepair };
}

async function checkByDefaults(change: Change): Promise<Report> {
  const config = await loadSettings({ door: "gate", cwd: change.repo.root, env: {} });
  return runReview({ change, config, seats: [] });
}

/** The built-in checks under the default settings, which exclude nothing. */
export const runChecksAlone = ({ repo, before, after, message }: Subject): Promise<Report> =>
  withChange(repo, { kind: "trees", before, after, message }, checkByDefaults);
