import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { IID, JOB_TOKEN, PROJECT, TOKEN } from "./project.ts";
import type { StandInGitLab } from "./server.ts";

export type Job = {
  /** `branch` is a branch's pipeline. The others are merge request pipelines. */
  kind?: "detached" | "merged_result" | "merge_train" | "branch";
  /** The project that the pipeline runs in, if that is a fork. The job cannot fetch from it. */
  fork?: string;
  env?: Record<string, string | undefined>;
};

/** A fresh checkout of depth 1, with the runner's variables. `start` runs `quorum` in it. */
export function prepareJob(gitlab: StandInGitLab, { kind = "detached", fork, ...job }: Job = {}) {
  const { box, git, mergeRequest } = gitlab;
  const { base_sha, start_sha, head_sha } = gitlab.versions.at(-1);
  const isMerged = kind.startsWith("merge");
  // A train's merge commit also holds the merge requests ahead of this one, which the branch `train` stands for.
  const onto = kind === "merge_train" ? git("rev-parse", "train") : start_sha;
  const sha = isMerged
    ? git("commit-tree", git("merge-tree", "--write-tree", onto, head_sha), "-p", onto, "-p", head_sha, "-m", "Merge")
    : head_sha;
  const folder = mkdtempSync(join(box.folder, "job-"));
  const workspace = join(folder, "workspace");
  box.git("init", "-q", "--template=", workspace);
  // This process serves the stand-in, so a blocking git must go round it.
  box.git("-C", workspace, "fetch", "-q", "--depth=1", gitlab.fileUrl, sha);
  box.git("-C", workspace, "checkout", "-q", "--detach", sha);
  const origin = `${gitlab.url.replace("//", `//gitlab-ci-token:${JOB_TOKEN}@`)}/${fork ?? PROJECT}.git`;
  box.git("-C", workspace, "remote", "add", "origin", origin);

  const ofMergeRequest = {
    CI_PIPELINE_SOURCE: "merge_request_event",
    CI_MERGE_REQUEST_IID: String(IID),
    CI_MERGE_REQUEST_EVENT_TYPE: kind,
    CI_MERGE_REQUEST_PROJECT_PATH: PROJECT,
    CI_MERGE_REQUEST_TITLE: mergeRequest.title,
    CI_MERGE_REQUEST_DIFF_BASE_SHA: base_sha,
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA: isMerged ? onto : "",
    CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: isMerged ? head_sha : "",
  };
  const env = {
    CI: "true",
    GITLAB_CI: "true",
    CI_SERVER_URL: gitlab.url,
    CI_API_V4_URL: `${gitlab.url}/api/v4`,
    CI_PROJECT_PATH: fork ?? PROJECT,
    CI_DEFAULT_BRANCH: "main",
    CI_COMMIT_SHA: sha,
    CI_JOB_TOKEN: JOB_TOKEN,
    CI_OPEN_MERGE_REQUESTS: `${PROJECT}!${IID}`,
    ...(kind === "branch" ? { CI_PIPELINE_SOURCE: "push", CI_COMMIT_BRANCH: "feature" } : ofMergeRequest),
    GITLAB_TOKEN: TOKEN,
    // Each job gets a new machine, so no cache survives it.
    XDG_CACHE_HOME: join(folder, "cache"),
    ...job.env,
  };
  async function start(args: string[] = []) {
    const result = await box.quorum(args, { env, cwd: workspace });
    if (gitlab.violations.length > 0) throw new Error(gitlab.violations.join("\n"));
    return result;
  }
  return { workspace, env, start };
}
