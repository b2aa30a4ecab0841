import { unique } from "../base/collections.ts";
import { git, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

const USUAL_NAMES = ["main", "master", "trunk", "develop"];
/** In a fork, `upstream` is where the work will go. */
const REMOTES = ["origin", "upstream"];

/** The branch that is checked out. Undefined if HEAD is detached. */
const currentBranch = async (repo: Repository): Promise<string | undefined> =>
  (await tryGit(repo, ["branch", "--show-current"])) || undefined;

/**
 * The default branch, and every copy of it in this clone: any of them may be behind the others. The one that is checked
 * out counts only where there is no other, since its own commits are what a review is for.
 */
export async function findDefaultBranch(repo: Repository): Promise<{ name: string; refs: string[] } | undefined> {
  const [listing, configured, current] = await Promise.all([
    git(repo, ["for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes"]),
    tryGit(repo, ["config", "init.defaultBranch"]),
    currentBranch(repo),
  ]);
  const targets = new Map(listing.split("\n").map((line) => line.split(" ") as [string, string | undefined]));
  const all = unique([...targets.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)\//.exec(ref)?.[1] ?? []));
  const remotes = (all.length === 1 ? all : REMOTES).map((remote) => `refs/remotes/${remote}/`);
  const announced = remotes.flatMap((remote) => targets.get(`${remote}HEAD`)?.slice(remote.length) || []);
  for (const name of [...announced, configured ?? [], USUAL_NAMES].flat()) {
    const refs = [...remotes, "refs/heads/"].map((folder) => folder + name).filter((ref) => targets.has(ref));
    const others = refs.filter((ref) => ref !== `refs/heads/${current}`);
    if (refs.length > 0) return { name, refs: others.length > 0 ? others : refs };
  }
  return undefined;
}
