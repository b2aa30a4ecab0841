import { variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { tryGit } from "../../git/git.ts";
import {
  type History,
  listPushedCommits,
  MATRIX_LIMIT,
  type Push,
  type PushedCommits,
} from "../../git/pushed-commits.ts";
import { findCommit, openRepository, type Repository } from "../../git/repository.ts";
import type { CiJob } from "../../hosts/ci/job.ts";
import { fetchAdvice } from "../../hosts/github/github-error.ts";
import { serverUrlOf } from "../../hosts/github/variables.ts";
import { withRemote } from "../../hosts/remote.ts";

const noRemote: History["fetch"] = (commits) =>
  Promise.reject(new QuorumError(`There is no remote \`origin\` to fetch ${commits[0]} from.`, "Fetch it first."));

/** The commits of a push, oldest first. `leftOut` are the older ones that a matrix has no room for. */
export async function listMatrixCommits(
  { env, cwd, event, token }: CiJob,
  range: string | undefined,
): Promise<PushedCommits & Readonly<{ leftOut: readonly string[] }>> {
  const checkout = await openRepository(cwd, env);
  const push = await choosePush(checkout, range, event.push);
  const site = {
    serverUrl: serverUrlOf(env),
    repository: variable(env, "GITHUB_REPOSITORY") ?? "",
    token,
    fetchAdvice,
  };
  const pushed = (await tryGit(checkout, ["remote", "get-url", "origin"]))
    ? await withRemote(checkout, site, (remote) => listPushedCommits(remote, push))
    : await listPushedCommits({ repo: checkout, fetch: noRemote }, push);
  return { ...pushed, commits: pushed.commits.slice(-MATRIX_LIMIT), leftOut: pushed.commits.slice(0, -MATRIX_LIMIT) };
}

async function choosePush(repo: Repository, range: string | undefined, event: Push | undefined): Promise<Push> {
  if (!range?.trim()) return event ?? { before: await findCommit(repo, "@{upstream}"), after: "HEAD" };
  const [first, second, extra] = range.trim().split(/\.{2,3}/);
  if (extra !== undefined) throw new QuorumError(`\`${range}\` is not a range.`, "Write BEFORE..AFTER, or one commit.");
  // An event without a `before` leaves the first part empty. Git would read that as HEAD, and list nothing.
  const push = second === undefined ? { after: first ?? "" } : { before: first, after: second || "HEAD" };
  return event && event.after === push.after && event.before === push.before ? event : push;
}
