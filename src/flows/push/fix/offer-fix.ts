import { QuorumError } from "../../../base/errors.ts";
import type { Finding } from "../../../finding/report.ts";
import { git } from "../../../git/git.ts";
import { shortSha } from "../../../git/pushed-commits.ts";
import { readCommit } from "../../../git/repository.ts";
import { fetchBranchTip, pushBranch } from "../../../hosts/github/fix-branch.ts";
import {
  type DraftFix,
  findFixPullRequest,
  type LeftOut,
  openFixPullRequest,
} from "../../../hosts/github/fix-pull-request.ts";
import type { ReviewedCommit } from "../../../hosts/github/issue-body.ts";
import type { Remote } from "../../../hosts/remote.ts";
import { openSandbox } from "../../../review/sandbox/sandbox.ts";
import type { Settings } from "../../../settings/options/table.ts";
import { diffCommits } from "../follow-lines.ts";
import type { PushRun } from "../push-run.ts";
import { keepPassing } from "./check.ts";
import { commitPatches, isCommittedByUs } from "./commit.ts";
import { type Base, lacksBacking, type Patches, planPatches } from "./patches.ts";
import { isOwnFix } from "./trailer.ts";

/** Without a usable patch there is no `url`. */
export type FixOffer = Readonly<{ url?: string | undefined; leftOut: readonly LeftOut[] }>;

/** Each step first looks for what an earlier run left, so that any number of runs make one branch and one draft. */
export async function offerFix(
  run: PushRun,
  commit: ReviewedCommit,
  issue: DraftFix["issue"],
  settings: Settings,
): Promise<FixOffer> {
  const { findings } = commit.report;
  const unbacked = findings.flatMap((finding) => {
    const reason = lacksBacking(finding, settings.minModelsForFixPr);
    return reason ? [{ finding, reason }] : [];
  });
  const backed = findings.filter((finding) => !unbacked.some((entry) => entry.finding === finding));
  if (backed.length === 0) return { leftOut: unbacked };

  const branch = settings.fixBranchPrefix + shortSha(commit.sha);
  const existing = await findFixPullRequest(run.github, branch);
  if (existing) return { url: existing, leftOut: [] };
  if (issue?.state === "closed")
    return { leftOut: backed.map((finding) => ({ finding, reason: "its issue is closed" })) };

  const baseName = settings.baseBranch ?? run.job.event.branch;
  const base = await openBase(run.remote, baseName, commit.sha);
  const patches = await usablePatches(run, base, backed, settings);
  const leftOut = [...patches.leftOut, ...unbacked];
  if (patches.fixed.length === 0) return { leftOut };

  await publishBranch(run.remote, branch, await commitPatches(base, patches, commit.sha));
  const url = await openFixPullRequest(run.github, {
    ...{ commit, issue, branch, leftOut, base: baseName, fixed: patches.fixed },
    titlePrefix: settings.fixPrTitlePrefix,
    checkCommand: settings.fixCheckCommand && run.credentials.hide(settings.fixCheckCommand),
  });
  return { url, leftOut };
}

async function openBase(remote: Remote, name: string, reviewed: string): Promise<Base> {
  const tip = await fetchBranchTip(remote, name);
  if (!tip) throw new QuorumError(`There is no branch \`${name}\` to base a fix on.`, "Set `base-branch` to one.");
  return { repo: remote.repo, tip, diffs: await diffCommits(remote.repo, reviewed, tip) };
}

async function usablePatches(run: PushRun, base: Base, findings: Finding[], settings: Settings): Promise<Patches> {
  const patches = await planPatches(base, findings);
  if (!settings.fixCheckCommand || patches.fixed.length === 0) return patches;
  const sandbox = await openSandbox(run.job.env);
  if ("problem" in sandbox) run.job.log.warn(`\`fix-check-command\` runs unconfined. ${sandbox.problem}`);
  return keepPassing(base, patches, {
    sandbox: "problem" in sandbox ? undefined : sandbox,
    command: settings.fixCheckCommand,
    env: run.job.env,
    timeoutSeconds: settings.timeout,
    onFailure: (output) =>
      run.job.log.info(run.credentials.hide(`The check command failed on a patched copy:\n${output}`)),
  });
}

async function publishBranch(remote: Remote, branch: string, commit: string): Promise<void> {
  const { repo } = remote;
  const tip = await fetchBranchTip(remote, branch);
  if (tip) {
    const found = await readCommit(repo, tip);
    await remote.fetch(found.parents);
    if (!((await isCommittedByUs(repo, tip)) && (await isOwnFix(repo, found)))) {
      throw new QuorumError(
        `The branch \`${branch}\` holds work that is not Quorum's, so it was left as it is.`,
        "Open a pull request from it, or delete it and run the job again.",
      );
    }
    const [oldTree, newTree] = (await git(repo, ["rev-parse", `${tip}^{tree}`, `${commit}^{tree}`])).split("\n");
    if (oldTree === newTree) return;
  }
  await pushBranch(remote, branch, commit, tip);
}
