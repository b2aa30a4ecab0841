import { unique } from "../../base/collections.ts";
import { explainError } from "../../base/errors.ts";
import type { Log } from "../../base/log.ts";
import { listOf } from "../../base/text/text.ts";
import type { Report } from "../../finding/report.ts";
import { type Change, withChange } from "../../git/change/change.ts";
import { shortSha } from "../../git/pushed-commits.ts";
import { type Repository, readCommit } from "../../git/repository.ts";
import type { ReviewRequest, Skip } from "../../review/request.ts";
import { runReview } from "../../review/review.ts";
import { selectFiles } from "../../review/select/select.ts";
import { withoutCredentials } from "../../reviewers/ci/credentials.ts";
import type { WithSeats } from "../../reviewers/ci/seats.ts";
import { seatReviewers } from "../../reviewers/seating.ts";
import { type Configuration, loadSettings, withExclusions } from "../../settings/load-settings.ts";
import type { Choice } from "./choose-commits.ts";
import { isOwnFix } from "./fix/trailer.ts";
import { withoutUndone } from "./later-commits.ts";
import { PAST_COMMIT_LIMIT } from "./log-outcome.ts";
import type { Outcome, PushRun, Reviewed } from "./push-run.ts";
import { skippedByPattern, subjectOf } from "./skips.ts";

/** Never rejects: one commit's failure does not stop the others. */
export async function reviewCommit(run: PushRun, withSeats: WithSeats, sha: string, choice: Choice): Promise<Outcome> {
  let name = { sha, subject: "", author: "" };
  try {
    const { repo } = run.remote;
    const commit = await readCommit(repo, sha);
    name = { sha, subject: run.credentials.hide(subjectOf(commit)), author: commit.author };
    const [parent = repo.emptyTree, ...merged] = commit.parents;
    const { cwd, env, given, log } = run.job;
    const config = await loadSettings({ door: "push", cwd, env, repo, rulesTree: parent, given });
    const isOwn = await isOwnFix(repo, commit);
    const reason = isOwn ? "a fix that Quorum made" : skippedByPattern(commit, config.settings);
    const pastLimit = choice.leftOut.includes(sha) ? PAST_COMMIT_LIMIT[choice.limit] : undefined;
    const skip: CommitSkip | undefined = reason
      ? { cause: "by-design", reason }
      : pastLimit && { cause: "limit", ...pastLimit };

    const result = await withChange(repo, { kind: "commit", revision: sha }, (change) =>
      skip ? skipModels(change, config, skip) : reviewChange(change, config, withSeats, log),
    );
    const own =
      result.report.status === "skipped"
        ? await withoutMerged(repo, config, result.report, sha, merged)
        : result.report;
    const reviewAgain = async (request: Omit<ReviewRequest, "config" | "seats">): Promise<Report> => {
      // It reads the end of the push, so what later commits have excluded must stay out too.
      const later = await loadSettings({ door: "push", cwd, env, repo, rulesTree: request.change.after, given });
      const added = later.exclusions.map((list) => ({ ...list, isNew: true }));
      const both = withExclusions(config, [...config.exclusions, ...added]);
      if (own.reviewers.length === 0) return runReview({ ...request, config: both, seats: [] });
      return (await withSeats(both, (panel) => runReview({ ...request, ...panel }))).report;
    };
    const remaining = await withoutUndone(repo, own, { parent, sha, tip: choice.tip }, reviewAgain);
    const report = withoutCredentials(remaining, run.credentials);
    const { unseated = [], lacksReviewer = false, remedy } = result;
    const { settings } = config;
    return { ...name, kind: "reviewed", parent, report, settings, unseated, lacksReviewer, remedy, problems: [] };
  } catch (error) {
    return { ...name, kind: "broken", reason: run.credentials.hide(explainError(error)) };
  }
}

type Result = Pick<Reviewed, "report"> & Partial<Pick<Reviewed, "unseated" | "lacksReviewer" | "remedy">>;

/** A limit comes with the way to lift it. */
type CommitSkip = Skip & Pick<Reviewed, "remedy">;

/** The built-in checks run on a skipped commit too: a pushed secret has leaked, whatever the commit's title or size. */
async function skipModels(change: Change, config: Configuration, { remedy, ...skip }: CommitSkip): Promise<Result> {
  const { choseChecks } = await seatReviewers(config, { isOnRunner: true });
  return { report: await runReview({ change, config, seats: [], choseChecks, skip }), remedy };
}

async function reviewChange(change: Change, config: Configuration, withSeats: WithSeats, log: Log): Promise<Result> {
  const { settings } = config;
  const { changedLines, diffs, notReviewed } = await selectFiles(change, config);
  if (changedLines > settings.maxDiffLines && !settings.force) {
    return skipModels(change, config, {
      cause: "limit",
      reason: `diff too large: ${changedLines} lines, and max-diff-lines is ${settings.maxDiffLines}`,
      remedy: "Raise `max-diff-lines`, or set `force: true`, and run it again.",
    });
  }
  if (diffs.length === 0) {
    // No model is needed, but a file that none may see can still hold a secret.
    const reasons = unique(notReviewed.map(({ reason }) => reason));
    const reason = reasons.length > 0 ? `no file to review: ${reasons.join("; ")}` : "empty commit";
    return skipModels(change, config, { cause: "no-file", reason });
  }
  const { report, seats, unseated } = await withSeats(config, (panel) => {
    const names = panel.seats.map((seat) => seat.name);
    log.info(`Reviewing ${shortSha(change.after)} with ${listOf(names) || "the built-in checks alone"}.`);
    return runReview({ change, ...panel });
  });
  return { report, unseated, lacksReviewer: seats.length === 0 && unseated.length > 0 };
}

/** Keeps only the findings that the merge itself adds. Those that a merged parent already had belong to its commits. */
async function withoutMerged(
  repo: Repository,
  config: Configuration,
  report: Report,
  sha: string,
  merged: readonly string[],
): Promise<Report> {
  let { findings } = report;
  for (const before of merged) {
    if (findings.length === 0) break;
    // If that parent cannot be had, every finding stands.
    const beside = await withChange(repo, { kind: "trees", before, after: sha, message: "" }, (change) =>
      runReview({ change, config, seats: [] }),
    ).catch(() => report);
    findings = findings.filter(({ file, line }) =>
      beside.findings.some((other) => other.file === file && other.line === line),
    );
  }
  return { ...report, findings };
}
