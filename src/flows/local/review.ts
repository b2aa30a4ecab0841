import { resolve } from "node:path";
import type { Environment } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import type { ProgressListener } from "../../finding/progress.ts";
import type { Report } from "../../finding/report.ts";
import type { ChangeChoice } from "../../git/change/choose-change.ts";
import type { Settings } from "../../settings/options/table.ts";

/** The settings that the library and the MCP server take as options. */
export const REVIEW_SETTINGS = [
  "reviewers",
  "backupModel",
  "lens",
  "effort",
  "prompt",
  "promptFile",
  "contextFile",
  "exclude",
  "maxDiffLines",
  "force",
  "timeout",
  "idleTimeout",
  "concurrency",
  "maxCost",
  "price",
  "minVotes",
  "minSeverity",
  "language",
  "plan",
  "impact",
  "crossCheck",
  "explore",
  "prove",
  "proveTimeout",
  "cache",
] as const;

/** The command's flags, in camel case. What is left out comes from variables and settings files, as it does there. */
export type ReviewOptions = ChangeChoice &
  Partial<Pick<Settings, (typeof REVIEW_SETTINGS)[number]>> &
  Readonly<{
    /** A folder of the repository. The process's own by default. */
    cwd?: string;
    /** Keys, endpoints and `QUORUM_*` settings. The process's own by default. */
    env?: Environment;
    onProgress?: ProgressListener;
    /** Ends the calls that are under way. The report then lists their files as not reviewed. */
    signal?: AbortSignal;
  }>;

/**
 * Reviews a change, and prints nothing. A failed reviewer is in the report's `status` and `reviewers`;
 * wrong options reject with a `QuorumError`.
 */
export async function review(options: ReviewOptions = {}): Promise<Report> {
  const { staged, unstaged, branch, whole, commit, base, head, paths, ...rest } = options;
  const { cwd = ".", env = process.env, onProgress, signal, ...given } = rest;
  const [{ withLocalRequest }, { runReview }] = await Promise.all([
    import("./request.ts"),
    import("../../review/review.ts"),
  ]);
  const choice = { staged, unstaged, branch, whole, commit, base, head, paths };
  return withLocalRequest({ cwd: resolve(cwd), env, choice, given }, (request) => {
    if (request.config.settings.dryRun) {
      throw new QuorumError("`dry-run` is set, and review() has no dry run.", "Unset it, or run `quorum --dry-run`.");
    }
    return runReview({ ...request, onProgress, signal });
  });
}
