import { unique } from "../../base/collections.ts";
import { countOf } from "../../base/text/text.ts";
import { findDefaultBranch } from "../default-branch.ts";
import { gitFields, tryGit } from "../git.ts";
import { findCommit, type Repository } from "../repository.ts";
import { type Change, type ChangeSpec, pathspecOf } from "./change.ts";

type Range = Extract<ChangeSpec, { kind: "range" }>;

const MOST_FILES_NAMED = 3;

/** The commit that the base names, and the ways in which the range may not be what the user has in mind. */
export async function inspectRange(change: Change, range: Range): Promise<{ baseCommit: string; notices: string[] }> {
  const [baseCommit = change.before, ...notices] = await Promise.all([
    findCommit(change.repo, range.base),
    uncommittedNotice(change, range),
    staleBaseNotice(change, range),
  ]);
  return { baseCommit, notices: notices.filter((notice) => notice !== undefined) };
}

/** For a review that finds no uncommitted work: where the work is instead. */
export async function pointToBranch(repo: Repository): Promise<string[]> {
  const found = await findDefaultBranch(repo);
  const count = found && Number(await tryGit(repo, ["rev-list", "--count", "HEAD", "--not", ...found.refs, "--"]));
  if (!found || !count) return [];
  const base = found.refs.at(-1)?.replace(/^refs\/\w+\//, "");
  return [`This branch is ${countOf(count, "commit")} ahead of ${base}. To review it, run \`quorum --branch\`.`];
}

async function uncommittedNotice({ repo, after }: Change, { paths = [] }: Range): Promise<string | undefined> {
  if (after !== (await findCommit(repo, "HEAD"))) return undefined;
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=dirty"];
  const entries = await gitFields(repo, ["status", ...flags, "--", ...paths.map((path) => pathspecOf(repo, path))]);
  const files = unique(entries.map((entry) => entry.slice(3)));
  if (files.length === 0) return undefined;
  const more = files.length > MOST_FILES_NAMED ? ` and ${files.length - MOST_FILES_NAMED} more` : "";
  return `This review leaves out the uncommitted changes to ${files.slice(0, MOST_FILES_NAMED).join(", ")}${more}. Commit them, or add \`--branch\` to take them in.`;
}

/** A branch without an upstream is compared with its namesake on `origin`. */
async function upstreamOf(repo: Repository, base: string): Promise<string | undefined> {
  const ref = await tryGit(repo, [
    "rev-parse",
    "--verify",
    "--quiet",
    "--symbolic-full-name",
    "--end-of-options",
    base,
  ]);
  const branch = /^refs\/heads\/(.+)$/.exec(ref ?? "")?.[1];
  if (!ref || !branch) return undefined;
  return (await tryGit(repo, ["for-each-ref", "--format=%(upstream:short)", ref])) || `origin/${branch}`;
}

async function staleBaseNotice({ repo, before, after }: Change, { base }: Range): Promise<string | undefined> {
  const upstream = await upstreamOf(repo, base);
  const tip = upstream && (await findCommit(repo, upstream));
  const commit = tip && (await findCommit(repo, base));
  if (!tip || !commit) return undefined;
  const count = async (...revisions: string[]): Promise<number> =>
    Number(await tryGit(repo, ["rev-list", "--count", ...revisions, "--"]));
  const [behind, all, own] = await Promise.all([
    count(tip, `^${commit}`),
    count(after, `^${before}`),
    count(after, `^${before}`, `^${tip}`),
  ]);
  if (!behind) return undefined;
  const effect = all > own ? `, so this review includes ${countOf(all - own, "commit")} already on ${upstream}` : "";
  return `\`${base}\` is ${countOf(behind, "commit")} behind ${upstream}${effect}. Update it, or use \`--base ${upstream}\`.`;
}
