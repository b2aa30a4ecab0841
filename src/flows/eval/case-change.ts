import { join } from "node:path";
import pLimit from "p-limit";
import type { Environment } from "../../base/environment.ts";
import { withScratchFolder } from "../../base/files/scratch-folder.ts";
import { sha256 } from "../../base/hash.ts";
import { type Change, withChange } from "../../git/change/change.ts";
import { git, tryGit } from "../../git/git.ts";
import { createRepository, isShallow, openRepository, type Repository } from "../../git/repository.ts";
import type { EvalCase, InlineCase, RepositoryCase } from "./case-formats.ts";
import { isUrl } from "./read-cases.ts";

/** `folder` keeps fetched repositories between runs. */
export type CaseContext = Readonly<{ env: Environment; folder: string; onFetch: (url: string) => void }>;

/** Enough for most pull requests to reach their merge base. */
const FETCH_DEPTH = 200;

/** A case as a change that the engine can read. Its labels and its test are no part of that. */
export async function withCaseChange<T>(
  entry: EvalCase,
  context: CaseContext,
  use: (change: Change) => Promise<T>,
): Promise<T> {
  // Inside a git hook, these would point every command at the user's own repository.
  const env = { ...context.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  if ("after" in entry) {
    return withScratchFolder("change", async (root) => {
      const repo = await createRepository(root, env);
      await git(repo, ["fast-import", "--quiet"], { input: historyOf(entry) });
      return withChange(repo, { kind: "commit", revision: "refs/heads/change" }, use);
    });
  }
  if (!isUrl(entry.repository)) {
    return withChange(await openRepository(entry.repository, env), { kind: "range", ...entry }, use);
  }
  const { repo, base, head } = await oneAtATime(fetchCase, entry, { ...context, env });
  return withChange(repo, { kind: "range", base, head }, use);
}

/** Two commits for `git fast-import`, which runs no hook or filter. The fixed date keeps their ids, and so the cache. */
function historyOf({ before, after, message }: InlineCase): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (text: string, files: InlineCase["after"]): string =>
    `commit refs/heads/change\ncommitter Quorum <> 0 +0000\n${data(text)}` +
    Object.entries(files)
      .map(([path, content]) => (content === null ? `D "${path}"\n` : `M 100644 inline "${path}"\n${data(content)}`))
      .join("");
  return commit("", before) + commit(message, after);
}

/** Two fetches into one shallow repository would fight over its lock. */
const oneAtATime = pLimit(1);

const digest = (text: string): string => sha256(text).slice(0, 16);

async function fetchCase(
  entry: RepositoryCase,
  { env, folder, onFetch }: CaseContext,
): Promise<{ repo: Repository; base: string; head: string }> {
  const repo = await createRepository(join(folder, "repositories", digest(entry.repository)), env);
  const [base, head] = [`refs/eval/${digest(entry.base)}`, `refs/eval/${digest(entry.head)}`];
  const hasMergeBase = async (): Promise<boolean> => (await tryGit(repo, ["merge-base", base, head])) !== undefined;
  const fetch = (depth: string): Promise<string> =>
    git(repo, [
      "fetch",
      "--quiet",
      "--no-tags",
      depth,
      entry.repository,
      `+${entry.base}:${base}`,
      `+${entry.head}:${head}`,
    ]);
  if (!(await hasMergeBase())) {
    onFetch(entry.repository);
    await fetch(`--depth=${FETCH_DEPTH}`);
    if (!(await hasMergeBase()) && (await isShallow(repo))) await fetch("--unshallow");
  }
  return { repo, base, head };
}
