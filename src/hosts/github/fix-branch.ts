import { QuorumError } from "../../base/errors.ts";
import { collapseSpaces } from "../../base/text/text.ts";
import type { Remote } from "../remote.ts";

const complaint = (stderr: string): string => collapseSpaces(stderr).replace(/\.$/, "");

/** The commit that the branch is at on GitHub now, fetched. Undefined if there is no such branch. */
export async function fetchBranchTip(remote: Remote, branch: string): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const { code, stdout, stderr } = await remote.git(["ls-remote", "--", remote.url, ref]);
  if (code !== 0) {
    throw new QuorumError(`Cannot look up the branch \`${branch}\`: ${complaint(stderr)}.`, "Run the job again.");
  }
  const lines = stdout.toString().split("\n");
  const tip = lines.find((line) => line.endsWith(`\t${ref}`))?.split("\t")[0];
  if (tip) await remote.fetch([tip]);
  return tip;
}

/** Moves the branch only if it is still at `expected`, or without one, still absent. */
export async function pushBranch(
  remote: Remote,
  branch: string,
  commit: string,
  expected: string | undefined,
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const flags = ["--quiet", "--no-verify", "--recurse-submodules=no", `--force-with-lease=${ref}:${expected ?? ""}`];
  const { code, stderr } = await remote.git(["push", ...flags, "--", remote.url, `${commit}:${ref}`]);
  if (code === 0) return;
  throw new QuorumError(
    `Cannot push the branch \`${branch}\`: ${complaint(stderr)}.`,
    /\b40[13]\b|denied|not granted/i.test(stderr)
      ? "Add `contents: write` under `permissions:` in the workflow, or turn fixes off with `min-models-for-fix-pr: 0`."
      : "Check `fix-branch-prefix` and the repository's rules for branches, then run the job again.",
  );
}
