import { QuorumError } from "../../base/errors.ts";
import { type Change, withChange } from "../../git/change/change.ts";
import { tryGit } from "../../git/git.ts";
import { isShallow, type Repository } from "../../git/repository.ts";
import type { PullRange } from "../../hosts/host.ts";
import { ALL_HISTORY, type Remote, withRemote } from "../../hosts/remote.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { asSettingsError, checkSettings } from "./check-settings.ts";

/** Lends the pull request's change and settings. The head is read only as git objects, and never checked out. */
export function withPullChange<T>(
  pull: PullRange & Readonly<{ paths?: readonly string[] }>,
  checkout: Repository,
  /** Loads the settings under the rules of the base. */
  configure: (repo: Repository, base: string) => Promise<Configuration>,
  use: (change: Change, config: Configuration) => Promise<T>,
): Promise<T> {
  const message = [pull.title, pull.body].filter(Boolean).join("\n\n");
  return withRemote(checkout, pull.remote, async (remote) => {
    await remote.fetch([pull.base]);
    const config = await configure(remote.repo, pull.base).then(checkSettings).catch(asSettingsError);
    const before = await fetchMergeBase(remote, pull);
    return withChange(remote.repo, { kind: "trees", before, after: pull.head, message, paths: pull.paths }, (change) =>
      use({ ...change, isFromFork: pull.isFromFork }, config),
    );
  });
}

/** Fetches what the review needs, and returns the commit from which the host's own diff runs. */
async function fetchMergeBase(remote: Remote, { base, head, mergeBase }: PullRange): Promise<string> {
  await remote.fetch([head]);
  // With history cut off, git may find no common commit or too old a one.
  if (await isShallow(remote.repo)) {
    const known = await mergeBase?.();
    await (known ? remote.fetch([known]) : remote.fetch([base, head], ALL_HISTORY));
    if (known) return known;
  }
  const found = await tryGit(remote.repo, ["merge-base", base, head]);
  if (found) return found;
  throw new QuorumError("The pull request shares no history with its base.", "Rebase it on the base branch.");
}
