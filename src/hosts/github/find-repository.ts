import { type Environment, variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { git } from "../../git/git.ts";
import type { Repository } from "../../git/repository.ts";
import { serverUrlOf } from "./client.ts";

/** `https://host/owner/name.git`, `ssh://git@host:22/owner/name` or `git@host:owner/name`. */
const REMOTE =
  /^(\S+)\t(?:\w+:\/\/)?(?:[^@/]+@)?([^/:]+)(?::\d+(?=\/))?[/:]([\w.-]+\/[\w.-]+?)(?:\.git)?\/? \(fetch\)/gm;

/** In a clone of a fork, pull requests live in `upstream`. */
const PREFERRED = ["origin", "upstream"];

/** Which repository on GitHub a clone belongs to, and the remote that leads there. */
export async function findRepository(
  repo: Repository,
  env: Environment,
): Promise<{ repository: string; remoteName?: string }> {
  const server = new URL(serverUrlOf(env)).hostname;
  const remotes = [...(await git(repo, ["remote", "-v"])).matchAll(REMOTE)]
    .map(([, remoteName = "", host = "", repository = ""]) => ({ remoteName, host, repository }))
    .sort((a, b) => PREFERRED.indexOf(b.remoteName) - PREFERRED.indexOf(a.remoteName));
  const named = variable(env, "GITHUB_REPOSITORY");
  if (named)
    return remotes.find(({ repository }) => repository.toLowerCase() === named.toLowerCase()) ?? { repository: named };
  const found = remotes.find(({ host }) => host.toLowerCase().replace(/^(ssh|www)\./, "") === server);
  if (found) return found;
  throw new QuorumError(
    `No remote of this repository leads to ${server}.`,
    "Set GITHUB_REPOSITORY to `owner/name`, or for GitHub Enterprise Server set GITHUB_API_URL.",
  );
}
