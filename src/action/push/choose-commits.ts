import { listPushedCommits, type PushedCommits, resolveCommit } from "../../change/pushed-commits.ts";
import { readCommit } from "../../change/repository.ts";
import { unique } from "../../collections.ts";
import { variable } from "../../environment.ts";
import type { Remote } from "../../github/remote.ts";
import type { Settings } from "../../settings/options.ts";
import type { PushRun } from "./push-run.ts";

export type Choice = PushedCommits &
  Readonly<{
    /** Past `max-commits`. */
    leftOut: readonly string[];
    /** The last commit of the push that holds them, if one does. */
    tip: string | undefined;
  }>;

export async function chooseCommits(run: PushRun, settings: Settings): Promise<Choice> {
  const choice = settings.commitSha ? await oneCommit(run, settings.commitSha) : await wholePush(run, settings);
  await fetchWithParents(run.remote, [...choice.commits, ...(choice.tip ? [choice.tip] : [])]);
  return choice;
}

async function oneCommit({ remote, push }: PushRun, revision: string): Promise<Choice> {
  const sha = await resolveCommit(remote, revision);
  // In a matrix the rest of the push still tells what was removed since. Without it, that is merely not known.
  const pushed = push && push.after !== sha ? await listPushedCommits(remote, push).catch(() => undefined) : undefined;
  return { commits: [sha], leftOut: [], tip: pushed?.commits.includes(sha) ? push?.after : undefined };
}

async function wholePush({ remote, push, context }: PushRun, { maxCommits }: Settings): Promise<Choice> {
  const pushed = await listPushedCommits(remote, push ?? { after: variable(context.env, "GITHUB_SHA") ?? "HEAD" });
  const { commits } = pushed;
  return {
    ...pushed,
    commits: commits.slice(-maxCommits),
    leftOut: commits.slice(0, -maxCommits),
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
    parents.push(...(commit?.parents.slice(0, 1) ?? []));
  }
  await fetch(parents.filter((sha) => !commits.includes(sha)));
}
