import { messageOf } from "../../base/errors.ts";
import { type Marked, markFindings } from "../../finding/identity/follow.ts";
import { withChange } from "../../git/change/change.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import { changedPaths } from "../../git/changed-paths.ts";
import { readCommit } from "../../git/repository.ts";
import { runReview } from "../../review/review.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { baseTreeOf } from "./base-tree.ts";
import type { Subject } from "./review-commit.ts";
import { isProven } from "./verdict.ts";

/** The secrets that these commits add to files which later ones change. A push publishes them, though its last tree may not. */
export async function findBuriedSecrets(
  { repo, after }: Subject,
  history: readonly string[],
  config: Configuration,
  onNotice: (notice: string) => void,
): Promise<Marked[]> {
  const withoutCallGraph = { ...config, settings: { ...config.settings, impact: false } };
  const found: Marked[] = [];
  for (const revision of history) {
    const changedSince = new Set(await changedPaths(repo, revision, after));
    // A merge adds only what git's own result lacks.
    const before = await baseTreeOf(repo, (await readCommit(repo, revision)).parents);
    const findings = await withChange(repo, { kind: "trees", before, after: revision, message: "" }, async (change) => {
      const files = change.files.filter(({ path }) => changedSince.has(path));
      if (files.length === 0) return [];
      const report = await runReview({ change: { ...change, files }, config: withoutCallGraph, seats: [] });
      return markFindings(codeAfter(change), report.findings);
    }).catch((error) => {
      onNotice(`Commit ${revision.slice(0, 8)} was not searched for secrets: ${messageOf(error)}`);
      return [];
    });
    const description = `Commit ${revision.slice(0, 8)} adds it. Taking it out in a later commit does not keep it from being pushed: rewrite that commit.`;
    const secrets = findings.filter((finding) => isProven(finding) && finding.category === "secret");
    found.push(...secrets.map((finding) => ({ ...finding, description, fix: null })));
  }
  return found;
}
