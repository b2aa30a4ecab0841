import { resolve } from "node:path";
import { unique } from "../../base/collections.ts";
import { type Environment, variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { markFindings } from "../../finding/identity/follow.ts";
import type { Report } from "../../finding/report.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import { openRepository, type Repository } from "../../git/repository.ts";
import { findRepository } from "../../hosts/find-repository.ts";
import { hostOfJob } from "../../hosts/hosts.ts";
import { forecastReview } from "../../review/forecast.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { seatReviewers } from "../../reviewers/seating.ts";
import { readDotenv } from "../../settings/dotenv.ts";
import { layerOf } from "../../settings/layers.ts";
import { type Configuration, loadSettings } from "../../settings/load-settings.ts";
import { withLocalExclusions } from "../../settings/local-exclusions.ts";
import { requireOption } from "../../settings/options/table.ts";
import { loadDismissals } from "../local/store/dismissals.ts";
import { saveLastReview } from "../local/store/last-review.ts";
import { withPullChange } from "./change.ts";
import { readIntent } from "./intent.ts";
import type { Published } from "./post/publish.ts";
import { reviewAndPost, startRun, wholeReport } from "./review-and-post.ts";
import type { Review, Reviewers } from "./reviewers.ts";

type Request = Readonly<{
  cwd: string;
  env: Environment;
  given: object;
  number: number;
  /** Without it no comments are read, and the whole pull request is reviewed. */
  post: boolean;
  seating: Parameters<typeof seatReviewers>[1];
  /** Runs the engine, so that the door can show its progress. */
  review: (request: ReviewRequest) => Promise<Report>;
  warn: (text: string) => void;
}>;

type Outcome = Readonly<{ config: Configuration }> &
  (
    | Readonly<{ forecast: Awaited<ReturnType<typeof forecastReview>> }>
    | Readonly<{ report: Report; isSaved: boolean; published: Published | undefined }>
  );

/** `--pr`: reviews a pull request of the repository that the clone belongs to, on any host. */
export async function runByNumber(request: Request): Promise<Outcome> {
  const { cwd, given, post } = request;
  const checkout = await openRepository(cwd, request.env);
  const { env, fromDotenv } = await withDotenv(checkout, request.env);
  const own = await loadSettings({ door: "pull-request", cwd, env, given });
  const { host, ...hosted } = await findRepository(checkout, env, own.settings.host);
  if (post && !hosted.token) throw new QuorumError("`--post` needs a token.", host.tokenAdvice);
  const pull = await host.open(env, hosted, request.number);

  // In a terminal the exit code follows the terminal's default.
  const lowest = layerOf({ failOn: requireOption("fail-on").default }, "the defaults", "user");
  const configure = async (repo: Repository, rulesTree: string): Promise<Configuration> => ({
    ...(await loadSettings({ door: "pull-request", cwd, env, repo, rulesTree, given, lowest })),
    fromDotenv,
  });
  return withPullChange(pull, checkout, configure, async (change, ofBase): Promise<Outcome> => {
    const settled = hostOfJob(env)
      ? ofBase
      : await withLocalExclusions(ofBase, change.repo, { settled: [pull.base], after: change.after });
    const { seats, notices, choseChecks } = await seatReviewers(settled, request.seating);
    const config = { ...settled, notices: [...settled.notices, ...notices] };
    if (config.settings.dryRun) return { config, forecast: await forecastReview({ change, config, seats }) };
    const review: Review = (asked) => request.review({ ...asked, seats, choseChecks });
    const reviewers: Reviewers = { seats, review, withSeats: (use) => use(seats) };
    const published = post
      ? await reviewAndPost(await startRun(pull, change, config, reviewers), { maySkip: false })
      : undefined;
    const report = published
      ? wholeReport(published)
      : await review({
          change,
          config,
          intent: await readIntent(pull),
          dismissed: await loadDismissals(checkout, request.warn),
        });
    const marked = await markFindings(codeAfter(change), report.findings);
    const isSaved = await saveLastReview(checkout, report.status, marked, "pull-request", { change, config, report });
    return { config, report, isSaved, published };
  });
}

/** Only keys and tokens come from `.env`, and not on a runner, where the checkout is the code under review. */
async function withDotenv(repo: Repository, env: Environment): Promise<Pick<Configuration, "env" | "fromDotenv">> {
  const folders = hostOfJob(env) ? [] : unique([repo.root, resolve(repo.root, repo.prefix)]);
  const added = Object.entries((await readDotenv(folders)).credentials).filter(([name]) => !variable(env, name));
  return { env: { ...env, ...Object.fromEntries(added) }, fromDotenv: new Set(added.map(([name]) => name)) };
}
