import { readFileSync } from "node:fs";
import { type Environment, variable } from "../../base/environment.ts";
import { quietly } from "../../base/errors.ts";
import { parseJson } from "../../base/text/json.ts";
import type { Change } from "../../git/change/change.ts";

/** Events for which a job gets the repository's secrets, though anybody can cause them. */
const OPEN_EVENT = /^(pull_request|issue_comment|workflow_run)/;

/** For a job that names its change itself, as with `--base`. Where its event does not tell, it counts as a fork's. */
function isJobForFork(env: Environment): boolean {
  if (env.CI_MERGE_REQUEST_SOURCE_PROJECT_ID !== env.CI_MERGE_REQUEST_PROJECT_ID) return true;
  // Jenkins, and Azure Pipelines.
  if (env.CHANGE_FORK || /^true$/i.test(env.SYSTEM_PULLREQUEST_ISFORK ?? "")) return true;
  if (!OPEN_EVENT.test(env.GITHUB_EVENT_NAME ?? "")) return false;
  const event = parseJson(quietly(() => readFileSync(env.GITHUB_EVENT_PATH ?? "", "utf8")) ?? "");
  const source = (event?.pull_request?.head?.repo ?? event?.workflow_run?.head_repository)?.full_name;
  return !source || source !== env.GITHUB_REPOSITORY;
}

/** Any job that can ask a model holds a secret. */
export function isForkInJob({ isFromFork }: Change, env: Environment): boolean {
  const isJob = ["CI", "GITHUB_ACTIONS", "GITLAB_CI", "TF_BUILD", "JENKINS_URL"].some((name) => variable(env, name));
  return isJob && (isFromFork ?? isJobForFork(env));
}
