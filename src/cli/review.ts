import type { Command } from "commander";
import type { ChangeChoice } from "../change/choose-change.ts";
import { QuorumError } from "../errors.ts";
import type { ReviewRequest } from "../review/request.ts";
import { addChangeFlags } from "./change-flags.ts";
import { runInit } from "./init.ts";
import { isInteractive } from "./output.ts";
import { isPullRequestJob, reviewPullRequest } from "./pull-request.ts";
import { addSettingFlags, givenSettings } from "./setting-flags.ts";

type Flags = ChangeChoice & Readonly<{ pr?: string; post?: boolean; init?: boolean }>;

export function addReviewCommand(program: Command): void {
  const command = program.command("review", { isDefault: true }).description("Review a change (the default command)");
  addChangeFlags(command)
    .optionsGroup("Pull requests:")
    .option("--pr <number>", "review this pull request, and print the result")
    .option("--post", "with --pr: also post the review")
    .option("--init", "the same as `quorum init`")
    .optionsGroup("Options:");
  addSettingFlags(command).action((paths: string[], flags: Flags) => run(paths, flags, givenSettings(command)));
}

async function run(paths: string[], flags: Flags, given: object): Promise<void> {
  const { pr, post = false, init, staged, unstaged, commit, base, head } = flags;
  if (init) return runInit();
  const namesChange = [paths[0], unstaged, commit, base, head].some((flag) => flag !== undefined);
  if (pr !== undefined && (namesChange || staged)) {
    throw new QuorumError(
      "--pr reviews a whole pull request.",
      "Leave out paths and the other flags that name a change.",
    );
  }
  if (pr !== undefined) return reviewPullRequest({ number: pr, post, given });
  // Code-Sage's workflow passes --staged, though nothing is staged on a runner.
  if (!namesChange && isPullRequestJob(process.env)) return reviewPullRequest({ number: undefined, post: true, given });
  if (post) throw new QuorumError("--post needs a pull request.", "Add `--pr NUMBER`.");

  const { withLocalRequest } = await import("../review/local-request.ts");
  const confirm = isInteractive() ? (await import("./ask-seating.ts")).askSeating : undefined;
  const choice = { staged, unstaged, commit, base, head, paths };
  await withLocalRequest({ cwd: process.cwd(), env: process.env, choice, given, confirm }, (request) =>
    request.config.settings.dryRun ? forecast(request) : review(request),
  );
}

async function forecast(request: ReviewRequest): Promise<void> {
  const [{ forecastReview }, { printForecast }] = await Promise.all([
    import("../review/forecast.ts"),
    import("./print-report.ts"),
  ]);
  await printForecast(await forecastReview(request), request.config);
}

async function review(request: ReviewRequest): Promise<void> {
  const [{ runReview }, { showProgress }, { printReport }, { saveLastReview }] = await Promise.all([
    import("../review/review.ts"),
    import("./progress.ts"),
    import("./print-report.ts"),
    import("../store/last-review.ts"),
  ]);
  const progress = showProgress();
  const report = await runReview({ ...request, onProgress: progress.listener }).finally(progress.stop);
  await printReport(report, request.config, await saveLastReview(request.change.repo, report, "terminal"));
}
