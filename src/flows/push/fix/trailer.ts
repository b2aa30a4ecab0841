import { sha256 } from "../../../base/hash.ts";
import { gitBytes } from "../../../git/git.ts";
import type { Commit, Repository } from "../../../git/repository.ts";

/** Of the added and deleted lines alone, so that it outlasts a rebase or a squash, but no edit. */
async function digestOf(repo: Repository, before: string, after: string): Promise<string> {
  const flags = ["-p", "-U0", "--text", "--no-ext-diff", "--no-textconv", "--no-color", "--no-renames"];
  const diff = await gitBytes(repo, ["-c", "core.quotePath=true", "diff-tree", ...flags, before, after]);
  const lines = diff
    .toString("latin1")
    .split("\n")
    .filter((line) => !/^(@@|index) /.test(line));
  return sha256(lines.join("\n")).slice(0, 16);
}

/** The last line of a fix's commit message. A stored format. */
export const fixTrailer = async (repo: Repository, before: string, after: string): Promise<string> =>
  `Quorum-Fix: v1 ${await digestOf(repo, before, after)}`;

/** Whether the commit holds one of Quorum's fixes and nothing else. */
export async function isOwnFix(repo: Repository, commit: Commit): Promise<boolean> {
  const [parent] = commit.parents;
  if (!parent || !commit.message.includes("Quorum-Fix: ")) return false;
  return commit.message.includes(await fixTrailer(repo, parent, commit.sha));
}
