import { unique } from "../../base/collections.ts";
import { listPushedCommits, MATRIX_LIMIT, type PushedCommits, resolveCommit } from "../../git/pushed-commits.ts";
import { readCommit } from "../../git/repository.ts";
import type { Remote } from "../../hosts/remote.ts";
import type { Settings } from "../../settings/options/table.ts";
import type { PushRun } from "./push-run.ts";

export type Choice = PushedCommits &
  Readonly<{
    /** Past the `limit`. They get the built-in checks alone. */
    leftOut: readonly string[];
    limit: "max-commits" | "matrix";
    /** The last commit of the push that holds them, if one does. */
    tip: string | undefined;
  }>;

export async function chooseCommits(run: PushRun, settings: Settings): Promise<Choice> {
  const choice = settings.commitSha ? await oneCommit(run, settings.commitSha) : await wholePush(run, settings);
  await fetchWithParents(run.remote, [...choice.leftOut, ...choice.commits, ...(choice.tip ? [choice.tip] : [])]);
  return choice;
}

async function oneCommit({ remote, job }: PushRun, revision: string): Promise<Choice> {
  const { push } = job.event;
  const sha = await resolveCommit(remote, revision);
  // In a matrix the rest of the push still tells what was removed since. Without it, that is merely not known.
  const pushed = (push && (await listPushedCommits(remote, push).catch(() => undefined)))?.commits ?? [];
  // The job of the newest commit answers for those that a matrix has no room for.
  const leftOut = pushed.at(-1) === sha ? pushed.slice(0, -MATRIX_LIMIT) : [];
  return { commits: [sha], leftOut, limit: "matrix", tip: pushed.includes(sha) ? push?.after : undefined };
}

async function wholePush({ remote, job: { event } }: PushRun, { maxCommits }: Settings): Promise<Choice> {
  const pushed = await listPushedCommits(remote, event.push ?? { after: event.commit });
  const { commits } = pushed;
  return {
    ...pushed,
    commits: commits.slice(-maxCommits),
    leftOut: commits.slice(0, -maxCommits),
    limit: "max-commits",
    tip: commits.at(-1),
  };
}

/** All at once, as two fetches into one shallow clone would collide. What is missing then fails its own commit alone. */
async function fetchWithParents(remote: Remote, commits: readonly string[]): Promise<void> {
  const fetch = async (wanted: readonly string[]): Promise<void> => {
    try {
      await remote.fetch(unique(wanted));
    } catch (error) {
      if (commits.length <= 1) throw error;
    }
  };
  await fetch(commits);
  const parents: string[] = [];
  for (const sha of commits) {
    const commit = await readCommit(remote.repo, sha).catch(() => undefined);
    parents.push(...(commit?.parents ?? []));
  }
  await fetch(parents.filter((sha) => !commits.includes(sha)));
}
