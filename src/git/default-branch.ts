import { unique } from "../base/collections.ts";
import { git, tryGit } from "./git.ts";
import { findCommit, type Repository } from "./repository.ts";

const USUAL_NAMES = ["main", "master", "trunk", "develop"];
/** In a fork, `upstream` is where the work will go. */
const REMOTES = ["origin", "upstream"];

/**
 * The default branch, and the remotes' copies of it: any of them may be behind the others. The local one counts only
 * where there is no other, since commits that it has not pushed would go into a pull request with the branch's own.
 */
export async function findDefaultBranch(repo: Repository): Promise<{ name: string; refs: string[] } | undefined> {
  const [listing, configured] = await Promise.all([
    git(repo, ["for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes"]),
    tryGit(repo, ["config", "init.defaultBranch"]),
  ]);
  const targets = new Map(listing.split("\n").map((line) => line.split(" ") as [string, string | undefined]));
  const all = unique([...targets.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)\//.exec(ref)?.[1] ?? []));
  const remotes = (all.length === 1 ? all : REMOTES).map((remote) => `refs/remotes/${remote}/`);
  const announced = remotes.flatMap((remote) => targets.get(`${remote}HEAD`)?.slice(remote.length) || []);
  for (const name of [...announced, configured ?? [], USUAL_NAMES].flat()) {
    const refs = [...remotes, "refs/heads/"].map((folder) => folder + name).filter((ref) => targets.has(ref));
    const others = refs.filter((ref) => ref !== `refs/heads/${name}`);
    if (refs.length > 0) return { name, refs: others.length > 0 ? others : refs };
  }
  return undefined;
}

/** The commits at the tips of the default branch: those that `--branch` starts from, and the local one if it has more. */
export async function defaultBranchTips(repo: Repository): Promise<{ bases: string[]; local: string[] }> {
  const found = await findDefaultBranch(repo);
  const commitsOf = async (refs: readonly string[]): Promise<string[]> =>
    (await Promise.all(refs.map((ref) => findCommit(repo, ref)))).flatMap((commit) => commit ?? []);
  if (!found) return { bases: [], local: [] };
  const unpushed = [
    "rev-list",
    "--ignore-missing",
    "--max-count=1",
    `refs/heads/${found.name}`,
    "--not",
    ...found.refs,
  ];
  const [bases, local] = await Promise.all([commitsOf(found.refs), tryGit(repo, [...unpushed, "--"])]);
  return { bases, local: local ? [local] : [] };
}
