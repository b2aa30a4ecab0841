import { variable } from "../../../base/environment.ts";
import { QuorumError } from "../../../base/errors.ts";
import { countOf } from "../../../base/text/text.ts";
import { tryGit } from "../../../git/git.ts";
import { type History, listPushedCommits, MATRIX_LIMIT, type Push, shortSha } from "../../../git/pushed-commits.ts";
import { findCommit, openRepository, type Repository } from "../../../git/repository.ts";
import { openCommandJob } from "../../../hosts/github/actions/job.ts";
import { fetchAdvice } from "../../../hosts/github/github-error.ts";
import { serverUrlOf } from "../../../hosts/github/variables.ts";
import { withRemote } from "../../../hosts/remote.ts";
import { tell, writeResult } from "../terminal/output.ts";

const noRemote: History["fetch"] = (commits) =>
  Promise.reject(new QuorumError(`There is no remote \`origin\` to fetch ${commits[0]} from.`, "Fetch it first."));

export async function printCommits(range: string | undefined): Promise<void> {
  const { env, cwd, event, token } = await openCommandJob(process.env, process.cwd());
  const checkout = await openRepository(cwd, env);
  const push = await choosePush(checkout, range, event.push);
  const site = {
    serverUrl: serverUrlOf(env),
    repository: variable(env, "GITHUB_REPOSITORY") ?? "",
    token,
    fetchAdvice,
  };
  const { commits, notice } = (await tryGit(checkout, ["remote", "get-url", "origin"]))
    ? await withRemote(checkout, site, (remote) => listPushedCommits(remote, push))
    : await listPushedCommits({ repo: checkout, fetch: noRemote }, push);

  if (notice) tell(`quorum: ${notice}.`);
  // Failing here would stop the whole matrix, so the verdict on these is left to the job of the newest commit.
  const leftOut = commits.slice(0, -MATRIX_LIMIT);
  if (leftOut.length > 0) {
    const prefix = variable(env, "GITHUB_ACTIONS") ? "::warning::" : "quorum: ";
    tell(
      `${prefix}A matrix holds ${MATRIX_LIMIT} jobs, so this leaves out ${countOf(leftOut.length, "older commit")}: ${leftOut.map(shortSha).join(" ")}. The job of the newest commit runs the built-in checks on what is left out.`,
    );
  }
  // One line, as a step's output needs it.
  await writeResult(JSON.stringify(commits.slice(-MATRIX_LIMIT).map((sha) => ({ sha }))));
}

async function choosePush(repo: Repository, range: string | undefined, event: Push | undefined): Promise<Push> {
  if (!range?.trim()) return event ?? { before: await findCommit(repo, "@{upstream}"), after: "HEAD" };
  const [first, second, extra] = range.trim().split(/\.{2,3}/);
  if (extra !== undefined) throw new QuorumError(`\`${range}\` is not a range.`, "Write BEFORE..AFTER, or one commit.");
  // An event without a `before` leaves the first part empty. Git would read that as HEAD, and list nothing.
  const push = second === undefined ? { after: first ?? "" } : { before: first, after: second || "HEAD" };
  return event && event.after === push.after && event.before === push.before ? event : push;
}
