import { join } from "node:path";
import { CHECKS } from "../../finding/report.ts";
import { type ChangeSpec, withChange } from "../../git/change/change.ts";
import { tryGit } from "../../git/git.ts";
import type { Repository } from "../../git/repository.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { withExclusions } from "../../settings/load-settings.ts";
import { type LocalReview, withLocalRequest } from "./request.ts";
import type { LastReview } from "./store/last-review.ts";

/** The request for more work on the change that the last review read. */
export async function withLastChange<T>(
  local: Omit<LocalReview, "choice">,
  repo: Repository,
  review: LastReview,
  use: (request: ReviewRequest) => Promise<T>,
): Promise<T> {
  // Whoever chose a reviewer for that code must not find it sent to another one now. The checks cannot answer.
  const named = review.change?.reviewers?.filter((name) => name !== CHECKS) ?? [];
  const given = { ...(named.length > 0 && { reviewers: named }), ...local.given };
  return withLocalRequest({ ...local, given, choice: await findChange(repo, review) }, (request) => {
    // What a flag kept from the review stays kept from the models.
    const config = withExclusions(request.config, [...request.config.exclusions, ...(review.change?.exclusions ?? [])]);
    return use({ ...request, config });
  });
}

/** Git keeps the trees of commits. Uncommitted work was never stored, so it is taken as it is now. */
async function findChange(repo: Repository, { change }: LastReview): Promise<ChangeSpec> {
  if (!change) return { kind: "uncommitted" };
  const { before, after, message, spec } = change;
  if (spec?.kind === "branch" || spec?.kind === "whole")
    return { ...spec, paths: spec.paths?.map((path) => join(repo.root, path)) };
  for (const kind of ["uncommitted", "staged", "unstaged"] as const) {
    if (
      await withChange(repo, { kind }, async (now) => now.before === before && now.after === after).catch(() => false)
    )
      return { kind };
  }
  const isKept = async (id: string): Promise<boolean> =>
    (await tryGit(repo, ["cat-file", "-e", "--end-of-options", `${id}^{tree}`])) !== undefined;
  return (await isKept(before)) && (await isKept(after))
    ? { kind: "trees", before, after, message }
    : { kind: "uncommitted" };
}
