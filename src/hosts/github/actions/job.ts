import { appendFile } from "node:fs/promises";
import { setOutput } from "@actions/core";
import { type Environment, variable } from "../../../base/environment.ts";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { readTextFile } from "../../../base/files/text-file.ts";
import { isFullSha, type Push } from "../../../git/pushed-commits.ts";
import { type NamedOption, OPTIONS } from "../../../settings/options/table.ts";
import type { CiEvent, CiJob, JobLog } from "../../ci/job.ts";
import { namedHost } from "../../hosts.ts";
import { GITHUB } from "../host.ts";
import { actionsLog } from "./log.ts";

type Payload = Readonly<
  Record<string, unknown> & {
    comment?: { user?: { login?: string; type?: string } };
    issue?: { number?: number; pull_request?: unknown };
    repository?: { default_branch?: string; private?: boolean; visibility?: string };
  }
>;

export const INPUTS: readonly NamedOption[] = OPTIONS.filter(
  ({ doors }) => !doors || doors.includes("pull-request") || doors.includes("push"),
);

export async function openActionsJob(env: Environment, cwd: string, log: JobLog): Promise<CiJob> {
  const inputs = Object.fromEntries(
    INPUTS.flatMap(({ name }) => {
      const value = variable(env, `INPUT_${name.toUpperCase()}`);
      return value ? [[name, value]] : [];
    }),
  );
  const event = eventOf(await readPayload(env), env);
  const host = namedHost(env, inputs.host ?? variable(env, "QUORUM_HOST")) ?? GITHUB;
  // Each host picks its own token, so an input counts exactly where its variable does.
  const tokens = INPUTS.filter(({ name, secret }) => secret && inputs[name]);
  const withTokens = { ...env, ...Object.fromEntries(tokens.map(({ name, variable }) => [variable, inputs[name]])) };
  return {
    // No program that Quorum starts may inherit a credential from an input.
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("INPUT_"))),
    cwd,
    given: inputs,
    token: GITHUB.token(withTokens),
    event,
    async openPullRequest() {
      const serverUrl = host.serverUrl(env);
      if (!serverUrl) throw new QuorumError(`Cannot tell which ${host.name} server this is.`, host.serverAdvice);
      const hosted = { serverUrl, token: host.token(withTokens), repository: variable(env, "GITHUB_REPOSITORY") ?? "" };
      // A comment's job may have waited for a push's, so its event may name an older head.
      return host.open(env, hosted, Number(event.pullRequest?.number), event.comment ? undefined : event.pullRequest);
    },
    async rerunReview(head, passes) {
      if (host !== GITHUB) return false;
      const [{ connectGitHub }, { rerunReview }] = await Promise.all([import("../client.ts"), import("./rerun.ts")]);
      return rerunReview(
        connectGitHub(env, host.token(withTokens)),
        variable(env, "GITHUB_RUN_ID") ?? "",
        head,
        passes,
      );
    },
    log,
    // The runner takes 1 MiB, and a character can take three bytes.
    summaryLimit: 340_000,
    async addSummary(markdown) {
      const path = variable(env, "GITHUB_STEP_SUMMARY");
      if (!path) return;
      await appendFile(path, `${markdown}\n\n`).catch((error) =>
        log.warn(`Cannot write the job summary: ${messageOf(error)}.`),
      );
    },
    setOutputs,
  };
}

/** Masks nothing: asking for that prints the secret, and a command's output may be saved to a file. */
export const openCommandJob = (env: Environment, cwd: string): Promise<CiJob> =>
  openActionsJob(env, cwd, { ...actionsLog(process.stderr), mask: () => {} });

export const setOutputs: CiJob["setOutputs"] = (outputs) => {
  if (!variable(process.env, "GITHUB_OUTPUT")) return;
  for (const [name, value] of Object.entries(outputs)) setOutput(name, String(value));
};

async function readPayload(env: Environment): Promise<Payload> {
  const path = variable(env, "GITHUB_EVENT_PATH");
  const text = path && (await readTextFile(path));
  try {
    return { ...JSON.parse(text || "{}") };
  } catch (error) {
    throw new QuorumError(`The event in ${path} is not JSON: ${messageOf(error)}.`, "Check GITHUB_EVENT_PATH.");
  }
}

function eventOf(payload: Payload, env: Environment): CiEvent {
  const { repository, number, pull_request, comment, issue } = payload;
  const name = variable(env, "GITHUB_EVENT_NAME") ?? "";
  const commentedOn = issue?.pull_request ? { number: issue.number } : undefined;
  const push = pull_request ? undefined : pushOf(payload);
  const ref = [push?.ref, variable(env, "GITHUB_REF")].find((ref) => ref?.startsWith("refs/heads/"));
  return {
    name,
    push,
    pullRequest: pull_request ? { number, ...pull_request } : commentedOn,
    comment: name.endsWith("_comment")
      ? { author: comment?.user?.login, isBot: comment?.user?.type === "Bot" }
      : undefined,
    isMergeQueue: name === "merge_group",
    commit: variable(env, "GITHUB_SHA") ?? "HEAD",
    branch:
      ref?.slice("refs/heads/".length) ?? variable(env, "GITHUB_HEAD_REF") ?? repository?.default_branch ?? "main",
    actor: variable(env, "GITHUB_ACTOR"),
    isRepositoryPublic: repository?.private === false || repository?.visibility === "public",
  };
}

function pushOf({ before, after, ref, forced, commits, repository }: Payload): Push | undefined {
  if (!isFullSha(after)) return undefined;
  return {
    before: isFullSha(before) ? before : undefined,
    after,
    ref: typeof ref === "string" ? ref : undefined,
    defaultRef: repository?.default_branch && `refs/heads/${repository.default_branch}`,
    isForced: forced === true,
    listed: Array.isArray(commits) ? commits.map((commit) => commit?.id).filter(isFullSha) : undefined,
  };
}
