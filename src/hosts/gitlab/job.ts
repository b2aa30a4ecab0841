import { type Environment, variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { printable } from "../../base/text/printable.ts";
import type { CiJob, JobLog } from "../ci/job.ts";
import { openMergeRequest } from "./merge-request.ts";
import { mergeRequestOfJob, serverUrlOf, tokenOf } from "./variables.ts";

/** A runner obeys only escape sequences, and masks only the project's own variables. */
function plainLog(stream: NodeJS.WritableStream): JobLog {
  let hasFailed = false;
  const info = (text: string): void => void stream.write(`${printable(text)}\n`);
  return {
    info,
    warn: (text) => info(`Warning: ${text}`),
    fail(text) {
      hasFailed = true;
      info(`Error: ${text}`);
    },
    hasFailed: () => hasFailed,
    mask: () => {},
    annotate: () => {},
  };
}

/** A job has no summary page and no outputs: `--format` and `--output` make its artifacts. */
export function openGitLabJob(env: Environment, cwd: string): CiJob {
  const request = mergeRequestOfJob(env);
  if (!request) throw new QuorumError("This job is for no merge request.", "Run it in a merge request pipeline.");
  const { number, repository, head, isOwnCheckout } = request;
  const token = tokenOf(env);
  const hosted = { serverUrl: serverUrlOf(env), repository, token, remoteName: isOwnCheckout ? undefined : "" };
  return {
    env,
    cwd,
    given: {},
    token,
    event: {
      name: variable(env, "CI_PIPELINE_SOURCE") ?? "",
      push: undefined,
      pullRequest: { number },
      commit: variable(env, "CI_COMMIT_SHA") ?? "HEAD",
      branch: variable(env, "CI_COMMIT_REF_NAME") ?? "",
      actor: variable(env, "GITLAB_USER_LOGIN"),
      isRepositoryPublic: variable(env, "CI_PROJECT_VISIBILITY") === "public",
    },
    openPullRequest: () => openMergeRequest(env, hosted, number, head),
    log: plainLog(process.stderr),
    summaryLimit: 65_536,
    addSummary: async () => {},
    setOutputs: () => {},
  };
}
