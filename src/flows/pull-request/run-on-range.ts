import type { Environment } from "../../base/environment.ts";
import { openRepository, type Repository } from "../../git/repository.ts";
import type { JobRange } from "../../hosts/ci/ranges.ts";
import { resolveRange } from "../../hosts/ci/resolve-range.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { seatReviewers } from "../../reviewers/seating.ts";
import { layerOf } from "../../settings/layers.ts";
import { type Configuration, loadSettings } from "../../settings/load-settings.ts";
import { requireOption } from "../../settings/options/table.ts";
import { withPullChange } from "./change.ts";

type Job = Readonly<{ cwd: string; env: Environment; given: object; paths: readonly string[] }>;

/** The request for a CI job's pull request where nothing can be posted. No comments are read, so all of it is reviewed. */
export async function withRangeRequest<T>(
  range: JobRange,
  { cwd, env, given, paths }: Job,
  use: (request: ReviewRequest) => Promise<T>,
): Promise<T> {
  const checkout = await openRepository(cwd, env);
  // The exit code is all that such a job tells, so it follows the terminal's default.
  const lowest = range.onlyAdvises
    ? undefined
    : layerOf({ failOn: requireOption("fail-on").default }, "the defaults", "user");
  const configure = (repo: Repository, rulesTree: string): Promise<Configuration> =>
    loadSettings({ door: "pull-request", cwd, env, repo, rulesTree, given, lowest });
  return withPullChange(
    { ...(await resolveRange(checkout, range)), paths },
    checkout,
    configure,
    async (change, config) => {
      const { seats, choseChecks, notices: advice } = await seatReviewers(config);
      const notices = [...config.notices, ...advice, ...(range.notices ?? [])];
      return use({ change, config: { ...config, notices }, seats, choseChecks });
    },
  );
}
