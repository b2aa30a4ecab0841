import { type Change, withChange } from "../../git/change/change.ts";
import type { Repository } from "../../git/repository.ts";
import type { GitHub } from "../../hosts/github/client.ts";
import { withRemote } from "../../hosts/github/remote.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { asSettingsError, checkSettings } from "./check-settings.ts";
import { fetchMergeBase, type Pull } from "./pull.ts";

export type PullSource = Readonly<{
  checkout: Repository;
  remoteName?: string | undefined;
  github: GitHub;
  pull: Pull;
  /** Loads the settings under the rules of the base. */
  configure: (repo: Repository, base: string) => Promise<Configuration>;
}>;

/** Lends the pull request's change and settings. The head is read only as git objects, and never checked out. */
export function withPullChange<T>(
  source: PullSource,
  use: (change: Change, config: Configuration) => Promise<T>,
): Promise<T> {
  const { checkout, remoteName, github, pull } = source;
  const message = [pull.title, pull.body].filter(Boolean).join("\n\n");
  return withRemote(
    checkout,
    github,
    async (remote) => {
      await remote.fetch([pull.base.sha]);
      const config = await source.configure(remote.repo, pull.base.sha).then(checkSettings).catch(asSettingsError);
      const before = await fetchMergeBase(remote, github, pull);
      return withChange(remote.repo, { kind: "trees", before, after: pull.head.sha, message }, (change) =>
        use(change, config),
      );
    },
    remoteName,
  );
}
