import { type Change, withChange } from "../../change/change.ts";
import { shortSha } from "../../change/pushed-commits.ts";
import { type Repository, readCommit } from "../../change/repository.ts";
import { unique } from "../../collections.ts";
import type { CommitName } from "../../github/issue-body.ts";
import { type Finding, type Report, votersOf } from "../../report/report.ts";
import { runReview } from "../../review/review.ts";
import { selectFiles } from "../../review/select.ts";
import { type Configuration, loadSettings } from "../../settings/load-settings.ts";
import { listOf } from "../../text.ts";
import { explain, log } from "../runner.ts";
import { withExcludePaths } from "./exclude-paths.ts";
import { isOwnFix } from "./fix/trailer.ts";
import { diffCommits, isUndone } from "./follow-lines.ts";
import type { Outcome, PushRun, Reviewed, Skipped } from "./push-run.ts";
import type { WithSeats } from "./seats.ts";
import { skippedByPattern, subjectOf } from "./skips.ts";

/** Never rejects: one commit's failure does not stop the others. `tip` is the last commit of its push. */
export async function reviewCommit(
  run: PushRun,
  withSeats: WithSeats,
  sha: string,
  tip: string | undefined,
): Promise<Outcome> {
  let name = { sha, subject: "", author: "" };
  try {
    const { repo } = run.remote;
    const commit = await readCommit(repo, sha);
    name = { sha, subject: run.credentials.hide(subjectOf(commit)), author: commit.author };
    const parent = commit.parents[0] ?? repo.emptyTree;
    const { cwd, env, inputs } = run.context;
    const config = await loadSettings({ door: "push", cwd, env, repo, rulesTree: parent, given: inputs });
    const isOwn = await isOwnFix(repo, commit);
    const reason = isOwn ? "a fix that Quorum made" : skippedByPattern(commit, config.settings);
    if (reason) return { ...name, kind: "skipped", reason, changedLines: 0, notices: [] };

    const result = await withChange(repo, { kind: "commit", revision: sha }, (change) =>
      reviewChange(change, withExcludePaths(config), withSeats),
    );
    if (result.kind === "skipped") return { ...name, ...result };
    const report = await withoutUndone(repo, result.report, sha, tip);
    return { ...name, ...result, parent, report, settings: config.settings, problems: [] };
  } catch (error) {
    return { ...name, kind: "broken", reason: run.credentials.hide(explain(error)) };
  }
}

type Result = Omit<Skipped, keyof CommitName> | Pick<Reviewed, "kind" | "report" | "unseated" | "lacksReviewer">;

async function reviewChange(change: Change, config: Configuration, withSeats: WithSeats): Promise<Result> {
  const { settings, notices } = config;
  const { changedLines, diffs, notReviewed } = await selectFiles(change, settings);
  const skip = (reason: string): Result => ({ kind: "skipped", reason, changedLines, notices });
  if (changedLines > settings.maxDiffLines && !settings.force) {
    return skip(`diff too large: ${changedLines} lines, and max-diff-lines is ${settings.maxDiffLines}`);
  }
  if (diffs.length === 0) {
    // No model is needed, but a file that none may see can still hold a secret.
    const report = await runReview({ change, config, seats: [] });
    if (report.findings.length > 0) return { kind: "reviewed", report, unseated: [], lacksReviewer: false };
    const reasons = unique(notReviewed.map(({ reason }) => reason));
    return skip(reasons.length > 0 ? `no file to review: ${reasons.join("; ")}` : "empty commit");
  }
  return withSeats(config, async (seats, unseated, finish) => {
    const names = seats.map((seat) => seat.name);
    log(`Reviewing ${shortSha(change.after)} with ${listOf(names) || "the built-in checks alone"}.`);
    const report = finish(await runReview({ change, config, seats }));
    return { kind: "reviewed", report, unseated, lacksReviewer: seats.length === 0 && unseated.length > 0 };
  });
}

/** A pushed secret is out, whatever a later commit does. */
const isLeak = ({ support, category }: Finding): boolean => support === "checked" && category === "secret";

async function withoutUndone(repo: Repository, report: Report, sha: string, tip: string | undefined): Promise<Report> {
  if (!tip || tip === sha || report.findings.length === 0) return report;
  // If the rest of the push is too large to compare, every finding stands.
  const diffs = await diffCommits(repo, sha, tip).catch(() => []);
  const undone = report.findings.filter((finding) => !isLeak(finding) && isUndone(finding, diffs));
  const dropped = undone.map((finding) => ({
    title: finding.title,
    file: finding.file,
    line: finding.line,
    reviewer: votersOf(finding).join(", "),
    reason: "A later commit of the push changed this code.",
  }));
  const findings = report.findings.filter((finding) => !undone.includes(finding));
  return { ...report, findings, dropped: [...report.dropped, ...dropped] };
}
