import { z } from "zod";
import { type Environment, variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import type { HostedRepository, Issue, PullRequest } from "../host.ts";
import { numbersIn } from "../numbers-in.ts";
import { accessChecker } from "./access.ts";
import { connectGitea, type Gitea } from "./client.ts";
import { connectComments } from "./comments.ts";
import { giteaDialect } from "./dialect.ts";
import { nameOf } from "./threads.ts";
import { SCOPES } from "./variables.ts";

const SIDE = z.object({
  sha: z.string().regex(/^[0-9a-f]{40,64}$/),
  ref: z.string().optional(),
  repo_id: z.number().optional(),
  repo: z.object({ full_name: z.string().optional() }).nullish(),
});
const PULL = z.object({
  title: z.string().nullish(),
  body: z.string().nullish(),
  user: z.object({ id: z.number(), login: z.string() }).nullish(),
  draft: z.boolean().nullish(),
  labels: z.array(z.object({ name: z.string() })).nullish(),
  head: SIDE,
  base: SIDE,
});

const WRITE_ADVICE = `Let the job write to issues and pull requests, or set GITEA_TOKEN to a token with ${SCOPES}.`;
const FETCH_ADVICE = "If it still exists, set GITEA_TOKEN to a token with the scope `read:repository`.";

/** It gives no `mergeBase`: Gitea works that out in the background, so after a push it may be the old one. */
export async function openPullRequest(
  env: Environment,
  hosted: HostedRepository,
  number: number,
  described?: object,
): Promise<PullRequest> {
  const gitea = connectGitea(env, hosted, WRITE_ADVICE);
  const askPull = (): Promise<{ head?: { sha?: string } }> => gitea.read(`pulls/${number}`);
  const { data, error } = PULL.safeParse(described ?? (await askPull()));
  if (!data) {
    throw new QuorumError(
      `Gitea's description of the pull request lacks a valid \`${error.issues[0]?.path.join(".")}\`.`,
      "Check GITEA_URL, and that the pull request's branches still exist.",
    );
  }
  const { title, body, user, draft, labels, head, base } = data;
  const { read, ...comments } = connectComments(gitea, number, head.sha);
  const [from, to] = [head, base].map((side) => side.repo_id ?? side.repo?.full_name);
  // With AGit, whoever may read can open a pull request without a fork. Its head is then `refs/pull/…`, no branch.
  const isFromFork = from === undefined || from !== to || head.ref?.startsWith("refs/") !== false;
  // A fork can rewrite a comment that was dismissed. Under `pull_request` it can rewrite this very job too, so only
  // under `pull_request_target` does it make the check any safer to ignore dismissals.
  const trust = variable(env, "GITHUB_EVENT_NAME") === "pull_request_target" ? "nothing" : "dismissals";
  return {
    title: title ?? "",
    body: body ?? "",
    author: nameOf(user),
    isFromFork,
    isDraft: draft ?? false,
    labels: labels?.map(({ name }) => name) ?? [],
    head: head.sha,
    base: base.sha,
    dialect: giteaDialect(`${hosted.serverUrl}/${hosted.repository}`),
    remote: { ...hosted, fetchAdvice: FETCH_ADVICE },
    ...comments,
    async read() {
      const [now, { isAccountShared, ...said }] = await Promise.all([askPull().catch(() => undefined), read()]);
      const limitedTrust = isFromFork && isAccountShared ? trust : undefined;
      return { head: now?.head?.sha || head.sha, ...said, notices: [], limitedTrust };
    },
    mayWrite: accessChecker(gitea),
    readIssue: (number) => askIssue(gitea, number),
  };
}

async function askIssue(gitea: Gitea, number: number): Promise<Issue | undefined> {
  type Described = { title?: string; body?: string | null; pull_request?: unknown };
  const issue = await gitea.read<Described>(`issues/${number}`).catch(() => undefined);
  return issue?.title && !issue.pull_request ? { title: issue.title, body: issue.body ?? "" } : undefined;
}

export async function listRecent(env: Environment, hosted: HostedRepository, count: number): Promise<number[]> {
  const path = `pulls?state=all&sort=recentupdate&page=1&limit=${count}`;
  return numbersIn(await connectGitea(env, hosted, WRITE_ADVICE).list(path), "number");
}
