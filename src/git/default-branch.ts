import { unique } from "../base/collections.ts";
import { git, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

const USUAL_NAMES = ["main", "master", "trunk", "develop"];
/** In a fork, `upstream` is where the work will go. */
const REMOTES = ["origin", "upstream"];

/** `commits` has the tip of every branch, by its ref. */
type DefaultBranch = Readonly<{ name: string; refs: string[]; commits: ReadonlyMap<string, string> }>;

/**
 * The default branch, and the remotes' copies of it: any of them may be behind the others. The local one counts only
 * where there is no other, since commits that it has not pushed would go into a pull request with the branch's own.
 */
export async function findDefaultBranch(repo: Repository): Promise<DefaultBranch | undefined> {
  const [listing, configured] = await Promise.all([
    git(repo, ["for-each-ref", "--format=%(refname) %(objectname) %(symref)", "refs/heads", "refs/remotes"]),
    tryGit(repo, ["config", "init.defaultBranch"]),
  ]);
  const rows = listing.split("\n").map((line) => line.split(" "));
  const commits = new Map(rows.map(([ref = "", commit = ""]) => [ref, commit]));
  const targets = new Map(rows.map(([ref = "", , target]) => [ref, target]));
  const all = unique([...targets.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)\//.exec(ref)?.[1] ?? []));
  const remotes = (all.length === 1 ? all : REMOTES).map((remote) => `refs/remotes/${remote}/`);
  const announced = remotes.flatMap((remote) => targets.get(`${remote}HEAD`)?.slice(remote.length) || []);
  for (const name of [...announced, configured ?? [], USUAL_NAMES].flat()) {
    const refs = [...remotes, "refs/heads/"].map((folder) => folder + name).filter((ref) => targets.has(ref));
    const others = refs.filter((ref) => ref !== `refs/heads/${name}`);
    if (refs.length > 0) return { name, refs: others.length > 0 ? others : refs, commits };
  }
  return undefined;
}

export type Tips = Readonly<{ bases: string[]; local: string[] }>;

/** The commits at the tips of the default branch: those that `--branch` starts from, and the local one if it has more. */
export async function defaultBranchTips(repo: Repository): Promise<Tips> {
  const found = await findDefaultBranch(repo);
  if (!found) return { bases: [], local: [] };
  const bases = found.refs.flatMap((ref) => found.commits.get(ref) ?? []);
  const own = found.commits.get(`refs/heads/${found.name}`);
  if (!own || bases.includes(own)) return { bases, local: [] };
  const unpushed = await tryGit(repo, ["rev-list", "--max-count=1", own, "--not", ...bases, "--"]);
  return { bases, local: unpushed ? [own] : [] };
}
