import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { QuorumError } from "../base/errors.ts";
import { withScratchFolder } from "../base/files/scratch-folder.ts";
import { collapseSpaces } from "../base/text/text.ts";
import { type GitResult, git, runGit, tryGit } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { withGitSettings, withScratchObjects } from "../git/scratch-index.ts";

/** The depth at which git fetches all history. */
export const ALL_HISTORY = 2 ** 31 - 1;
const FETCH_FLAGS = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"];

/** Where a repository is hosted, and the token for it. */
export type RemoteAccess = Readonly<{
  serverUrl: string;
  /** The path below `serverUrl`, such as `owner/name`. */
  repository: string;
  token: string | undefined;
  /** The name to give with the token, where the server wants a certain one. */
  user?: string;
  /** The checkout's remote that leads there, if not `origin`. Empty if none does. */
  remoteName?: string | undefined;
  /** What to do if a fetch is refused. */
  fetchAdvice: string;
}>;

export type Remote = Readonly<{
  /** The checkout, plus what was fetched. Read from this one. */
  repo: Repository;
  url: string;
  /**
   * Fetches commits by SHA, or refs by full name. Without a depth, commits that are here already are left alone.
   * The depth counts only in a shallow clone. Throws if the remote lacks one of them.
   */
  fetch: (revisions: readonly string[], depth?: number) => Promise<void>;
  /** Runs a git command that talks to `url`, with the token. It sees the objects of `view`, but no local refs. */
  git: (args: readonly string[], view?: Repository) => Promise<GitResult>;
}>;

/**
 * Lends the checkout's remote. Git talks to it from a throwaway repository that borrows the checkout's objects, so
 * nothing in the checkout changes, not even its list of shallow commits.
 */
export function withRemote<T>(
  checkout: Repository,
  access: RemoteAccess,
  use: (remote: Remote) => Promise<T>,
): Promise<T> {
  return withScratchObjects(checkout, (objects) =>
    withScratchFolder("remote", async (gitDir) => {
      const [named, local] = await Promise.all([
        tryGit(checkout, ["remote", "get-url", "--", access.remoteName ?? "origin"]),
        readTransportSettings(checkout),
      ]);
      const url = named ?? `${access.serverUrl}/${access.repository}.git`;
      const isPartial = Object.keys(local).some((key) => key.endsWith(".promisor"));
      const connect = (view: Repository): Repository => {
        const env = { ...view.env, GIT_DIR: gitDir, GIT_WORK_TREE: undefined, GIT_SHALLOW_FILE: undefined };
        const settings = Object.entries(local).filter(([key]) => !key.endsWith(".promisor"));
        // A partial clone must not tell the server that it has commits whose files it lacks.
        if (isPartial)
          settings.push(["fetch.negotiationAlgorithm", "noop"], ["core.alternateRefsPrefixes", "refs/none/"]);
        return withToken(withGitSettings({ ...view, env }, Object.fromEntries(settings)), access);
      };
      const format = checkout.emptyTree.length === 40 ? "sha1" : "sha256";
      await git(connect(objects), ["init", "--quiet", "--bare", "--template=", `--object-format=${format}`]);
      const [ownShallow, shallowFile] = [join(checkout.commonDir, "shallow"), join(gitDir, "shallow")];
      if (existsSync(ownShallow)) await copyFile(ownShallow, shallowFile);
      const repo = { ...objects, env: { ...objects.env, GIT_SHALLOW_FILE: shallowFile } };
      const talk: Remote["git"] = (args, view = repo) => runGit(connect(view), args);
      const fetch: Remote["fetch"] = (revisions, depth) =>
        fetchInto(connect(repo), url, revisions, { depth, isPartial, shallowFile, advice: access.fetchAdvice });
      return use({ repo, url, fetch, git: talk });
    }),
  );
}

async function fetchInto(
  repo: Repository,
  url: string,
  revisions: readonly string[],
  options: Readonly<{ depth: number | undefined; isPartial: boolean; shallowFile: string; advice: string }>,
): Promise<void> {
  const { depth, isPartial, shallowFile, advice } = options;
  const wanted = depth || isPartial ? revisions : await missingOf(repo, revisions);
  if (wanted.length === 0) return;
  const cut = isPartial || existsSync(shallowFile) ? [`--depth=${depth ?? 1}`] : [];
  const { code, stderr } = await runGit(repo, ["fetch", ...FETCH_FLAGS, ...cut, "--", url, ...wanted]);
  const cause = collapseSpaces(stderr).replace(/\.$/, "");
  if (code !== 0) throw new QuorumError(`Cannot fetch ${wanted.join(", ")}: ${cause}.`, advice);
}

async function readTransportSettings(checkout: Repository): Promise<Record<string, string>> {
  const keys = "^(http\\.|credential\\.|core\\.sshcommand$|remote\\..*\\.promisor$)";
  const found = await tryGit(checkout, ["config", "--local", "--includes", "--null", "--get-regexp", keys]);
  const entries = [...(found ?? "").matchAll(/([^\n\0]+)\n([^\0]*)\0/g)];
  return Object.fromEntries(entries.map(([, key, value]) => [key, value]));
}

/** The token travels in the environment, never on a command line, and goes to the named server alone. */
function withToken(repo: Repository, { serverUrl, token, user = "x-access-token" }: RemoteAccess): Repository {
  if (!token) return repo;
  const key = `http.${new URL(serverUrl).origin}/.extraheader`;
  const header = `Authorization: basic ${Buffer.from(`${user}:${token}`).toString("base64")}`;
  // The empty value clears the header that `actions/checkout` left: GitHub refuses a request with two.
  return withGitSettings(withGitSettings(repo, { [key]: "" }), { [key]: header });
}

async function missingOf(repo: Repository, revisions: readonly string[]): Promise<string[]> {
  const input = revisions.map((revision) => `${revision}\n`).join("");
  const types = (await git(repo, ["cat-file", "--batch-check=%(objecttype)"], { input })).split("\n");
  return revisions.filter((_, index) => types[index] !== "commit");
}
