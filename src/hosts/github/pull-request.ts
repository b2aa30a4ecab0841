import { z } from "zod";
import type { Environment } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { HostError, type HostedRepository, type Issue, type PullRequest } from "../host.ts";
import { numbersIn } from "../numbers-in.ts";
import { connectGitHub, type GitHub } from "./client.ts";
import { connectComments } from "./comments.ts";
import { grantAdvice } from "./github-error.ts";

const SHA = z.string().regex(/^[0-9a-f]{40,64}$/);
const SIDE = z.object({ sha: SHA, repo: z.object({ full_name: z.string().optional() }).nullish() });
const PULL = z.object({
  number: z.int().positive(),
  title: z.string().nullish(),
  body: z.string().nullish(),
  user: z.object({ login: z.string().optional() }).nullish(),
  draft: z.boolean().nullish(),
  labels: z.array(z.object({ name: z.string() })).nullish(),
  head: SIDE,
  base: SIDE,
});

/** A crowd must not use up the token's rate limit. */
const MOST_USERS_ASKED = 50;
const GRANT_WRITE = grantAdvice("pull-requests: write");
const READ_ONLY_RUN =
  "A run for a fork or for Dependabot lacks `pull-requests: write`. For a full review, someone with write access can comment `/quorum review`.";

const askPull = (github: GitHub, number: number): Promise<{ head?: { sha?: string } }> =>
  github.read("pull-requests", "GET /repos/{owner}/{repo}/pulls/{number}", { number });

export async function openPullRequest(
  env: Environment,
  { token, repository, remoteName }: HostedRepository,
  number: number,
  described?: object,
): Promise<PullRequest> {
  const github = { ...connectGitHub(env, token, repository), remoteName };
  const { data, error } = PULL.safeParse({ ...(described ?? (await askPull(github, number))), number });
  if (!data) {
    throw new QuorumError(
      `GitHub's description of the pull request lacks a valid \`${error.issues[0]?.path.join(".")}\`.`,
      "Check GITHUB_EVENT_PATH and GITHUB_API_URL.",
    );
  }
  const { title, body, user, draft, labels, head, base } = data;
  const isFromFork = head.repo?.full_name !== base.repo?.full_name;
  const advice = isFromFork || user?.login === "dependabot[bot]" ? READ_ONLY_RUN : GRANT_WRITE;
  const { read, ...comments } = connectComments(github, number, head.sha, advice);
  return {
    title: title ?? "",
    body: body ?? "",
    author: user?.login,
    isFromFork,
    isDraft: draft ?? false,
    labels: labels?.map(({ name }) => name) ?? [],
    head: head.sha,
    base: base.sha,
    dialect: github.dialect,
    remote: github,
    ...comments,
    mergeBase: () => askMergeBase(github, `${base.sha}...${head.sha}`),
    async read() {
      const [now, said] = await Promise.all([askPull(github, number).catch(() => undefined), read()]).catch((error) => {
        // Read access alone would only move the failure to the first write.
        throw error.code === "permission" ? new HostError(error.code, error.problem, GRANT_WRITE) : error;
      });
      return { head: now?.head?.sha ?? head.sha, ...said };
    },
    mayWrite: accessChecker(github),
    readIssue: (number) => askIssue(github, number),
  };
}

async function askIssue(github: GitHub, number: number): Promise<Issue | undefined> {
  type Described = { title?: string; body?: string | null; pull_request?: unknown };
  const issue = await github
    .read<Described>("issues", "GET /repos/{owner}/{repo}/issues/{number}", { number })
    .catch(() => undefined);
  return issue?.title && !issue.pull_request ? { title: issue.title, body: issue.body ?? "" } : undefined;
}

async function askMergeBase(github: GitHub, range: string): Promise<string | undefined> {
  // Only the first page carries the diff, which GitHub may fail to make.
  const parameters = { range, per_page: 1, page: 2 };
  const answer = await github
    .read<{ merge_base_commit?: { sha?: string } }>("contents", "GET /repos/{owner}/{repo}/compare/{range}", parameters)
    .catch(() => undefined);
  return SHA.safeParse(answer?.merge_base_commit?.sha).data;
}

/**
 * Asks once for each account, which needs only the metadata that every workflow's token may read.
 * A comment's `author_association` would not do: a `MEMBER` or a `COLLABORATOR` may have read access alone.
 */
function accessChecker(github: GitHub): PullRequest["mayWrite"] {
  const route = "GET /repos/{owner}/{repo}/collaborators/{login}/permission";
  const answers = new Map<string, Promise<{ permission?: string } | undefined>>();
  return async (login) => {
    if (!answers.has(login) && answers.size < MOST_USERS_ASKED) {
      answers.set(login, github.read("contents", route, { login }));
    }
    const permission = (await answers.get(login)?.catch(() => undefined))?.permission;
    // GitHub reports the role `maintain` as `write`, and `triage` as `read`.
    return permission ? permission === "admin" || permission === "write" : undefined;
  };
}

export async function listRecent(env: Environment, hosted: HostedRepository, count: number): Promise<number[]> {
  const parameters = { state: "all", sort: "updated", direction: "desc", per_page: count };
  const github = connectGitHub(env, hosted.token, hosted.repository);
  return numbersIn(await github.read("pull-requests", "GET /repos/{owner}/{repo}/pulls", parameters), "number");
}
