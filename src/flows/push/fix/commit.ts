import { countOf } from "../../../base/text/text.ts";
import { putEntries } from "../../../git/entries.ts";
import { git } from "../../../git/git.ts";
import { WRITE_TREE } from "../../../git/partial-clone.ts";
import { shortSha } from "../../../git/pushed-commits.ts";
import type { Repository } from "../../../git/repository.ts";
import { withScratchIndex } from "../../../git/scratch-index.ts";
import { WORKFLOW_ACCOUNT } from "../../../hosts/github/own-account.ts";
import { formatPlace } from "../../../render/figures.ts";
import { printableLine } from "../../../render/log-text.ts";
import type { Base, Patches } from "./patches.ts";
import { fixTrailer } from "./trailer.ts";

const EMAIL = `41898282+${WORKFLOW_ACCOUNT}@users.noreply.github.com`;

const IDENTITY = {
  GIT_AUTHOR_NAME: WORKFLOW_ACCOUNT,
  GIT_AUTHOR_EMAIL: EMAIL,
  GIT_COMMITTER_NAME: WORKFLOW_ACCOUNT,
  GIT_COMMITTER_EMAIL: EMAIL,
};

/** The base's tree with the patched files. Neither the checkout nor its index is touched. */
export const writePatchedTree = ({ repo, tip }: Base, { files }: Patches): Promise<string> =>
  withScratchIndex(repo, "empty", async (scratch) => {
    await git(scratch, ["read-tree", tip]);
    for (const { path, mode, bytes } of files) {
      const blob = await git(scratch, ["hash-object", "-w", "--no-filters", "--stdin"], { input: bytes });
      await putEntries(scratch, [{ path, mode, blob }]);
    }
    return git(scratch, WRITE_TREE);
  });

/** No model's words go in the message: GitHub obeys "closes #1" and "[skip ci]" there, and nothing escapes them. */
export async function commitPatches(base: Base, patches: Patches, reviewed: string): Promise<string> {
  const { repo, tip } = base;
  const tree = await writePatchedTree(base, patches);
  const message = [
    `Fix ${countOf(patches.fixed.length, "finding")} from the review of ${shortSha(reviewed)}`,
    patches.fixed.map((finding) => `- ${finding.severity} at ${printableLine(formatPlace(finding))}`).join("\n"),
    await fixTrailer(repo, tip, tree),
  ];
  const input = `${message.join("\n\n")}\n`;
  return git(repo, ["commit-tree", "--no-gpg-sign", "-p", tip, tree], { input, env: IDENTITY });
}

/** Amending or rebasing a commit makes a person its committer. */
export const isCommittedByUs = async (repo: Repository, sha: string): Promise<boolean> =>
  (await git(repo, ["rev-list", "--max-count=1", "--format=%ce", sha])).endsWith(`\n${EMAIL}`);
