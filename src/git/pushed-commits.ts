import { messageOf, QuorumError } from "../base/errors.ts";
import { git } from "./git.ts";
import { findCommit, isShallow, type Repository, readCommit } from "./repository.ts";

export type Push = Readonly<{
  /** All zeros for a new branch. Without it, `after` alone counts. */
  before?: string | undefined;
  /** All zeros for a deleted branch. */
  after: string;
  /** The pushed ref and the repository's default branch, by their full names. */
  ref?: string | undefined;
  defaultRef?: string | undefined;
  isForced?: boolean;
  /** The commits that GitHub's event lists, oldest first. */
  listed?: readonly string[] | undefined;
}>;

/** A clone, and a way to get what it lacks. */
export type History = Readonly<{
  repo: Repository;
  fetch: (commits: readonly string[], depth?: number) => Promise<void>;
}>;

/** Oldest first. `notice` says why there are none, or why there may be more. */
export type PushedCommits = Readonly<{ commits: readonly string[]; notice?: string }>;

/** The most jobs that GitHub runs in one matrix. */
export const MATRIX_LIMIT = 256;

/** The last is the depth at which git fetches everything. */
const DEPTHS = [64, 1024, 2 ** 31 - 1];

export const isFullSha = (text: unknown): text is string =>
  typeof text === "string" && /^([0-9a-f]{40}|[0-9a-f]{64})$/i.test(text);

export const shortSha = (sha: string): string => sha.slice(0, 7);

const isNone = (sha: string): boolean => /^0+$/.test(sha);

/** The commit that a SHA, a branch or a tag names. Only a whole SHA can be fetched. */
export async function resolveCommit({ repo, fetch }: History, revision: string): Promise<string> {
  const here = await findCommit(repo, revision);
  if (here) return here;
  if (isFullSha(revision)) await fetch([revision]);
  const fetched = await findCommit(repo, revision);
  if (fetched) return fetched;
  throw new QuorumError(
    `Cannot find the commit \`${revision}\`.`,
    "Check its spelling. In a shallow clone, give the whole SHA or set `fetch-depth: 0` on the checkout step.",
  );
}

export async function listPushedCommits(history: History, push: Push): Promise<PushedCommits> {
  if (isNone(push.after)) return { commits: [], notice: "the push deleted a branch or a tag" };
  const after = await resolveCommit(history, push.after);
  if (!push.before) return { commits: [after] };
  if (isNone(push.before)) return withoutOldHead(history, push, after, "the branch is new");

  // A force push can leave the old head to the garbage collector. A mistyped name is no such case.
  const before = await resolveCommit(history, push.before).catch((error) =>
    isFullSha(push.before) ? undefined : Promise.reject(error),
  );
  if (!before) return withoutOldHead(history, push, after, `the old head ${shortSha(push.before)} cannot be had`);
  if ((await readCommit(history.repo, after)).parents.join() === before) return { commits: [after] };

  // A rebase brings the default branch's commits along, and they are not this push's work.
  const trunk = push.isForced ? await findTrunk(history.repo, push) : [];
  const commits = await listBetween(history, [before, ...trunk], after).catch((error) =>
    push.listed?.length ? push.listed : Promise.reject(error),
  );
  return commits.length > 0 ? { commits } : { commits, notice: "the push adds no commit" };
}

async function withoutOldHead(history: History, push: Push, after: string, cause: string): Promise<PushedCommits> {
  if (push.listed?.length) return { commits: push.listed };
  const trunk = await findTrunk(history.repo, push);
  const commits = trunk.length > 0 ? await listBetween(history, trunk, after) : [];
  if (commits.length > 0) return { commits };
  const isKnownEmpty = push.listed && (trunk.length > 0 || push.ref?.startsWith("refs/tags/"));
  if (isKnownEmpty) return { commits, notice: "the push adds no commit" };
  return { commits: [after], notice: `only the newest commit counts, as ${cause} and nothing shows where it began` };
}

/** The tip of the default branch, unless that is the pushed one or the clone lacks it. */
async function findTrunk(repo: Repository, { ref, defaultRef }: Push): Promise<string[]> {
  if (ref && ref === defaultRef) return [];
  const names = defaultRef ? [defaultRef.replace("refs/heads/", "")] : ["HEAD", "main", "master"];
  const refs = [...names.map((name) => `refs/remotes/origin/${name}`), ...names.map((name) => `refs/heads/${name}`)];
  for (const name of refs) {
    const tip = await findCommit(repo, name);
    if (tip) return [tip];
  }
  return [];
}

/** A shallow clone is deepened until no line of the range ends at its edge. */
async function listBetween(history: History, known: string[], after: string, depths = DEPTHS): Promise<string[]> {
  const { repo, fetch } = history;
  const output = await git(repo, [
    "rev-list",
    "--topo-order",
    "--reverse",
    "--parents",
    after,
    "--not",
    ...known,
    "--",
  ]);
  const lines = output.split("\n").filter(Boolean);
  const [depth, ...deeper] = depths;
  const isWhole = lines.every((line) => line.includes(" ")) || !(await isShallow(repo));
  if (isWhole || !depth) return lines.map((line) => line.replace(/ .*/, ""));
  await fetch([after, ...known], depth).catch((error) => {
    throw new QuorumError(
      `Cannot list the commits: this clone is shallow. ${error instanceof QuorumError ? error.problem : messageOf(error)}`,
      "Run `git fetch --unshallow`, or set `fetch-depth: 0` on the checkout step.",
    );
  });
  return listBetween(history, known, after, deeper);
}
