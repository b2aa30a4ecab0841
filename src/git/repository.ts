import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import type { Environment } from "../base/environment.ts";
import { QuorumError } from "../base/errors.ts";
import { git, runGit, tryGit } from "./git.ts";

export type Repository = Readonly<{
  root: string;
  env: Environment;
  /** Where Quorum was started, from the root: empty, or a folder with a trailing slash. */
  prefix: string;
  /** This worktree's own git folder. */
  gitDir: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
  indexFile: string;
  objectsDir: string;
  emptyTree: string;
}>;

const LAYOUT_QUERY = [
  ...["rev-parse", "--path-format=absolute", "--show-toplevel", "--show-prefix", "--git-dir", "--git-common-dir"],
  ...["--git-path", "index", "--git-path", "objects", "--show-object-format"],
];

export async function openRepository(cwd: string, env: Environment): Promise<Repository> {
  const { code, stdout, stderr } = await runGit({ root: cwd, env }, LAYOUT_QUERY);
  if (code !== 0) {
    throw /not a git repository|must be run in a work tree/.test(stderr)
      ? new QuorumError(`${cwd} is not a git repository.`, "Run Quorum inside one, or start one with `git init`.")
      : new QuorumError("Git cannot open this repository:", stderr);
  }
  const [root = "", prefix = "", gitDir = "", commonDir = "", indexFile = "", objectsDir = "", hash = ""] = stdout
    .toString()
    .split("\n");
  if (root.startsWith("--")) throw new QuorumError("This git is too old.", "Install git 2.31 or later.");

  // Inside a git hook these may be relative to the starting folder, and we run git from the root.
  const pinned = {
    ...(env.GIT_DIR || env.GIT_WORK_TREE ? { GIT_DIR: gitDir, GIT_WORK_TREE: root } : {}),
    ...(env.GIT_INDEX_FILE ? { GIT_INDEX_FILE: indexFile } : {}),
  };
  const emptyTree = createHash(hash).update("tree 0\0").digest("hex");
  return {
    root: resolve(root),
    env: { ...env, ...pinned },
    prefix,
    gitDir,
    commonDir,
    indexFile,
    objectsDir,
    emptyTree,
  };
}

export async function createRepository(root: string, env: Environment): Promise<Repository> {
  await mkdir(root, { recursive: true });
  await git({ root, env }, ["init", "--quiet", "--template="]);
  return openRepository(root, env);
}

export const findCommit = (repo: Repository, revision: string): Promise<string | undefined> =>
  tryGit(repo, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);

export const isShallow = async (repo: Repository): Promise<boolean> =>
  (await git(repo, ["rev-parse", "--is-shallow-repository"])) === "true";

export type Commit = Readonly<{ sha: string; parents: readonly string[]; author: string; message: string }>;

/** Reads the object itself, because at the edge of a shallow clone `git log` hides the parents. */
export async function readCommit(repo: Repository, sha: string): Promise<Commit> {
  const [header = "", ...body] = (await git(repo, ["cat-file", "commit", sha])).split("\n\n");
  return {
    sha,
    parents: header.match(/(?<=^parent )\w+$/gm) ?? [],
    author: /^author (.*?) </m.exec(header)?.[1] ?? "",
    message: body.join("\n\n").trim(),
  };
}
