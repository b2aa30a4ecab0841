import { QuorumError } from "../../base/errors.ts";
import { oneLine } from "../../base/text/text.ts";
import { runGit, tryGit } from "../../git/git.ts";
import { isFullSha } from "../../git/pushed-commits.ts";
import { findCommit, type Repository } from "../../git/repository.ts";
import type { PullRange } from "../host.ts";
import { type RemoteAccess, withRemote } from "../remote.ts";
import type { JobRange } from "./ranges.ts";

/** Turns the names that a CI gives into commits. */
export async function resolveRange(checkout: Repository, range: JobRange): Promise<PullRange> {
  const { title = "", body = "", isFromFork, fetchAdvice } = range;
  // For a pull request from a fork, a CI may call the fork `origin`, and the target's repository `upstream`.
  const remotes = (await tryGit(checkout, ["remote"]))?.split("\n") ?? [];
  const [sole] = remotes.length === 1 && !range.server ? remotes : [];
  const remoteName = remotes.includes("upstream") ? "upstream" : sole || "origin";
  const remote = { serverUrl: "", repository: "", token: undefined, remoteName, ...range.server, fetchAdvice };
  const head = isFullSha(range.head) ? range.head : await findCommit(checkout, range.head ?? "HEAD");
  if (!head) throw new QuorumError(`Cannot find this job's commit, ${range.head ?? "HEAD"}.`, fetchAdvice);
  const known = isFullSha(range.mergeBase) ? range.mergeBase : undefined;
  const base = await findTarget(checkout, remote, range.target, known);
  const isAhead = async (): Promise<boolean> =>
    (await runGit(checkout, ["merge-base", "--is-ancestor", base, head])).code === 0;
  return {
    title,
    body,
    isFromFork,
    head,
    base,
    remote,
    mergeBase: async () => known ?? ((await isAhead()) ? base : undefined),
  };
}

/** The server is asked first, as a workspace that is used again may hold an old copy of the branch. */
async function findTarget(
  checkout: Repository,
  access: RemoteAccess,
  target: string | undefined,
  lastResort: string | undefined,
): Promise<string> {
  if (!target) throw new QuorumError("This job does not name its pull request's target branch.", "Add `--base REF`.");
  const branch = target.replace(/^refs\/heads\//, "");
  const ref = `refs/heads/${branch}`;
  const { stdout, stderr } = await withRemote(checkout, access, ({ git, url }) => git(["ls-remote", "--", url, ref]));
  const listed = stdout.toString().split(/\r?\n/);
  const found =
    listed.find((line) => line.endsWith(`\t${ref}`))?.split("\t")[0] ??
    (await findCommit(checkout, `refs/remotes/${access.remoteName ?? "origin"}/${branch}`)) ??
    lastResort;
  if (found) return found;
  if (!access.serverUrl && !(await tryGit(checkout, ["remote", "get-url", "--", access.remoteName ?? "origin"])))
    throw new QuorumError(
      `Cannot find the target branch ${branch}: there is no remote \`origin\`.`,
      "Add `--base REF`.",
    );
  const cause = oneLine(stderr, 400).replace(/\.$/, "") || "the remote has no such branch";
  throw new QuorumError(`Cannot find the target branch ${branch}: ${cause}.`, access.fetchAdvice);
}
