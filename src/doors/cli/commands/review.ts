import type { Command } from "commander";
import { sum } from "../../../base/collections.ts";
import { variable } from "../../../base/environment.ts";
import { QuorumError } from "../../../base/errors.ts";
import { stopWasmOptimiser } from "../../../code/wasm-optimiser.ts";
import type { ChangeChoice } from "../../../git/change/choose-change.ts";
import { findJobRange } from "../../../hosts/ci/ranges.ts";
import { type CiSystem, findPullRequestCi } from "../../../hosts/ci/systems.ts";
import { HostError } from "../../../hosts/host.ts";
import { failsIfIncomplete } from "../../../render/verdict.ts";
import type { ReviewRequest } from "../../../review/request.ts";
import { addChangeFlags } from "../flags/change-flags.ts";
import { addSettingFlags, givenSettings } from "../flags/setting-flags.ts";
import { tellLine } from "../terminal/lines.ts";
import { isInteractive } from "../terminal/output.ts";
import { runInit } from "./init.ts";

type Flags = ChangeChoice & Readonly<{ pr?: string; post?: boolean; init?: boolean }>;

/** With less code than this to parse, V8's optimising of the parser costs more time than it saves. */
const BYTES_WORTH_OPTIMISING = 50_000;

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
  const { pr, post = false, init, staged, unstaged, branch, whole, commit, base, head } = flags;
  if (init) return runInit();
  const namesKind = [unstaged, branch, whole, commit, base, head].some((flag) => flag !== undefined);
  const namesChange = namesKind || paths.length > 0;
  if (pr !== undefined && (namesChange || staged)) {
    throw new QuorumError(
      "--pr reviews a whole pull request.",
      "Leave out paths and the other flags that name a change.",
    );
  }
  if (pr !== undefined) return (await import("../run/pull-request.ts")).reviewInTerminal(pr, post, given);
  // Code-Sage's workflow passes --staged, though nothing is staged on a runner.
  const ci = namesChange ? undefined : findPullRequestCi(process.env);
  if (ci && hasToken(ci)) return reviewInJob(ci, given);
  if (post) throw new QuorumError("--post needs a pull request.", "Add `--pr NUMBER`.");
  const range = namesKind ? undefined : findJobRange(process.env);
  if (range) return (await import("../run/range.ts")).reviewRange(range, given, paths);

  // The thread and the engine load while git works.
  const impactThread = (await import("../../../code/thread.ts")).openImpactThread();
  impactThread.warmUp([]);
  const { withLocalRequest } = await import("../../../flows/local/request.ts");
  void loadEngine();
  const confirm = isInteractive() ? (await import("../terminal/ask-seating.ts")).askSeating : undefined;
  const choice = { staged, unstaged, branch, whole, commit, base, head, paths };
  await withLocalRequest({ cwd: process.cwd(), env: process.env, choice, given, confirm, impactThread }, (request) => {
    // Finding nothing uncommitted, such a job would pass with its pull request unread.
    if (ci && request.change.files.length === 0 && failsIfIncomplete(request.config.settings)) {
      throw new QuorumError(
        `This job is for a pull request, but it has no ${ci.tokenVariable}, and its checkout has no change to review.`,
        `Pass ${ci.tokenVariable} under \`env:\` in this step, or name the change with \`--base\`.`,
      );
    }
    return (request.config.settings.dryRun ? forecast : review)(request);
  });
}

const hasToken = ({ tokenVariable }: CiSystem): boolean =>
  [tokenVariable, `QUORUM_${tokenVariable}`].some((name) => variable(process.env, name));

/** If the host will not describe the pull request, as after its token expired, the job's variables may. */
async function reviewInJob(ci: CiSystem, given: object): Promise<void> {
  try {
    await (await import("../run/pull-request.ts")).reviewInJob(ci, given);
  } catch (error) {
    const range = error instanceof HostError && findJobRange(process.env);
    if (!range) throw error;
    tellLine(`Warning: ${error.message}`);
    await (await import("../run/range.ts")).reviewRange(range, given, []);
  }
}

async function forecast(request: ReviewRequest): Promise<void> {
  const { forecastReview } = await import("../../../review/forecast.ts");
  await (await import("../terminal/print-report.ts")).printForecast(await forecastReview(request), request.config);
}

const loadEngine = () =>
  Promise.all([import("../../../flows/local/review-and-save.ts"), import("../terminal/progress.ts")]);

async function review(request: ReviewRequest): Promise<void> {
  const [{ reviewAndSave }, { showProgress }] = await loadEngine();
  if (sum(request.change.files.map(({ before }) => before?.size ?? 0)) < BYTES_WORTH_OPTIMISING) stopWasmOptimiser();
  const progress = showProgress();
  const { report, isSaved } = await reviewAndSave({ ...request, onProgress: progress.listener }).finally(progress.stop);
  await (await import("../terminal/print-report.ts")).printReport(report, request.config, isSaved);
}
