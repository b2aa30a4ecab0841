import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { QuorumError } from "../../base/errors.ts";
import { findDefaultBranch } from "../default-branch.ts";
import { git, tryGit } from "../git.ts";
import { findCommit, isShallow, type Repository, readCommit } from "../repository.ts";
import { withScratchObjects } from "../scratch-index.ts";
import { type ChangedFile, listChangedFiles } from "./changed-files.ts";
import { findHiddenEdits, type Omission, writeStagedTree, writeWorkTree } from "./local-trees.ts";

export type ChangeSpec = Readonly<
  (
    | { kind: "uncommitted" | "staged" | "unstaged" }
    /** The files that `paths` names, as if all their lines were new. */
    | { kind: "whole" }
    /** From where HEAD left `base`, or the default branch, to the work tree. */
    | { kind: "branch"; base?: string | undefined }
    | { kind: "commit"; revision: string }
    | { kind: "range"; base: string; head: string }
    | { kind: "trees"; before: string; after: string; message: string }
  ) & {
    /** Paths or globs, from the folder that Quorum was started in. */
    paths?: readonly string[] | undefined;
  }
>;

/** Every kind of change as two trees. All later reads come from them, never from disk. */
export type Change = Readonly<{
  repo: Repository;
  /** The ids of two trees, or of commits that stand for their trees. */
  before: string;
  after: string;
  /** What the author says about it: commit messages or a pull request's text. */
  message: string;
  files: readonly ChangedFile[];
  /** Uncommitted work that the trees do not show as it is. */
  omitted: readonly Omission[];
  /** The files and folders that `after` does not show as they are, also outside the named paths. */
  outdated: readonly string[];
  /** How it was named, with its paths from the repository's root. */
  spec?: ChangeSpec;
  /** Where a change holds both commits and uncommitted work: the last of those commits. */
  lastCommit?: string | undefined;
  /** Known only for a pull request. */
  isFromFork?: boolean;
}>;

type Sides = Pick<Change, "before" | "after"> &
  Partial<Pick<Change, "message" | "omitted" | "outdated" | "lastCommit">>;

const WHOLE_FILES = "Review these files as they stand. Every line is shown as added, though it may be old.";

/** The change can be read until `use` ends. */
export function withChange<T>(realRepo: Repository, spec: ChangeSpec, use: (change: Change) => Promise<T>): Promise<T> {
  return withScratchObjects(realRepo, async (repo) => {
    const paths = (spec.paths ?? []).map((path) => fromRoot(repo, path));
    const pathspecs = (spec.paths ?? []).map((path) => pathspecOf(repo, path));
    const sides = await findSides(repo, spec, pathspecs);
    const { before, after, message = "", omitted = [], outdated = [], lastCommit } = sides;
    const files = await listChangedFiles(repo, spec.kind === "whole" ? repo.emptyTree : before, after, pathspecs);
    await Promise.all(paths.map((path) => refuseUnknownPath(repo, [before, after], path)));
    if (spec.kind === "whole") await Promise.all(paths.map((path) => refuseEmptyPath(repo, after, path, omitted)));
    return use({ repo, before, after, message, files, omitted, outdated, lastCommit, spec: { ...spec, paths } });
  });
}

async function findSides(repo: Repository, spec: ChangeSpec, pathspecs: readonly string[]): Promise<Sides> {
  const headTree = async (): Promise<string> => (await findCommit(repo, "HEAD")) ?? repo.emptyTree;
  switch (spec.kind) {
    case "uncommitted":
    case "staged": {
      const written = spec.kind === "staged" ? writeStagedTree(repo, pathspecs) : writeWorkTree(repo, pathspecs);
      const [before, { tree, ...gaps }] = await Promise.all([headTree(), written]);
      return { before, after: tree, ...gaps };
    }
    case "unstaged": {
      const [staged, work] = await Promise.all([writeStagedTree(repo), writeWorkTree(repo, pathspecs)]);
      return { before: staged.tree, after: work.tree, omitted: work.omitted, outdated: work.outdated };
    }
    case "whole": {
      // What is read from the old side, such as attributes and rules, must not vanish with the named files.
      const { tree, ...gaps } = await writeWorkTree(repo, pathspecs);
      const omitted = [...gaps.omitted, ...(await findHiddenEdits(repo, pathspecs))];
      return { before: tree, after: tree, message: WHOLE_FILES, ...gaps, omitted };
    }
    case "branch": {
      const [commits, { tree, ...gaps }] = await Promise.all([
        branchSides(repo, spec.base),
        writeWorkTree(repo, pathspecs),
      ]);
      return { ...commits, lastCommit: commits.after, after: tree, ...gaps };
    }
    case "commit":
      return commitSides(repo, spec.revision);
    case "range":
      return rangeSides(repo, spec.base, spec.head);
    case "trees":
      return spec;
  }
}

async function commitSides(repo: Repository, revision: string): Promise<Sides> {
  const { sha, parents, message } = await readCommit(repo, await requireCommit(repo, revision));
  const [parent] = parents;
  if (parent && !(await findCommit(repo, parent))) throw shallowClone(`the parent of \`${revision}\``);
  return { before: parent ?? repo.emptyTree, after: sha, message };
}

async function branchSides(repo: Repository, base: string | undefined): Promise<Sides> {
  if (base !== undefined) return rangeSides(repo, base, "HEAD");
  if (!(await findCommit(repo, "HEAD"))) return { before: repo.emptyTree, after: repo.emptyTree };
  const found = await findDefaultBranch(repo);
  if (found) return rangeSides(repo, found.name, "HEAD", found.refs);
  throw new QuorumError(
    "Cannot tell which branch is the default one.",
    "Name it with `--branch --base REF`, after `git fetch` if this clone lacks it.",
  );
}

/** With several `copies` of the base, the range starts at the last commit that any of them holds. */
async function rangeSides(repo: Repository, base: string, head: string, copies = [base]): Promise<Sides> {
  const [bases, after] = await Promise.all([
    Promise.all(copies.map((copy) => requireCommit(repo, copy))),
    requireCommit(repo, head),
  ]);
  const before = await tryGit(repo, ["merge-base", after, ...bases]);
  if (!before) {
    if (await isShallow(repo)) throw shallowClone(`where \`${head}\` left \`${base}\``);
    throw new QuorumError(
      `\`${base}\` and \`${head}\` share no history.`,
      "Name the branch that this one started from.",
    );
  }
  const log = ["rev-list", "--no-merges", "--reverse", "--max-count=20", "--format=%B", `${before}..${after}`];
  return { before, after, message: (await git(repo, log)).replace(/^commit \w{40,}\n/gm, "").trim() };
}

async function requireCommit(repo: Repository, revision: string): Promise<string> {
  const sha = await findCommit(repo, revision);
  if (sha) return sha;
  // A clone of one branch, as every shallow one is, gets no other from a plain fetch.
  const branch = /^origin\/([\w./-]+)$/.exec(revision)?.[1];
  const refspec = branch && !branch.includes("..") ? ` origin ${branch}:refs/remotes/origin/${branch}` : "";
  if (await isShallow(repo)) throw shallowClone(`\`${revision}\``, refspec);
  throw new QuorumError(
    `Cannot find the revision \`${revision}\`.`,
    revision.includes("..")
      ? "For a range, use `--base REF --head REF`."
      : `Check its spelling with \`git branch --all\` or \`git log\`, or run \`git fetch${refspec}\`.`,
  );
}

const shallowClone = (missing: string, refspec = ""): QuorumError =>
  new QuorumError(
    `Cannot find ${missing}: this clone is shallow.`,
    `Run \`git fetch --unshallow${refspec}\`, or set \`fetch-depth: 0\` on the checkout step.`,
  );

/** The `top` magic also keeps a leading colon from being read as magic. */
export const pathspecOf = (repo: Repository, path: string): string => `:(top)${fromRoot(repo, path)}`;

function fromRoot(repo: Repository, path: string): string {
  const absolute = resolve(repo.root, repo.prefix, path);
  const inside = relative(repo.root, isAbsolute(path) && existsSync(path) ? realpathSync(path) : absolute);
  if (inside.split(sep)[0] === ".." || isAbsolute(inside)) {
    throw new QuorumError(`\`${path}\` is outside this repository.`, `Name a path inside ${repo.root}.`);
  }
  return inside.split(sep).join("/");
}

const holdsFiles = async (repo: Repository, tree: string, path: string): Promise<boolean> =>
  (await git(repo, ["diff-tree", "-r", "--name-only", repo.emptyTree, tree, "--", `:(top)${path}`])) !== "";

async function refuseEmptyPath(
  repo: Repository,
  tree: string,
  path: string,
  omitted: readonly Omission[],
): Promise<void> {
  if (omitted.some((entry) => entry.path.startsWith(path)) || (await holdsFiles(repo, tree, path))) return;
  throw new QuorumError(
    `\`${path || "."}\` holds no file to review: it is empty, or git ignores it.`,
    "To review an ignored file, track it with `git add --force --intent-to-add`.",
  );
}

/** A mistyped path or command must not pass for a change with nothing in it. */
async function refuseUnknownPath(repo: Repository, trees: readonly string[], path: string): Promise<void> {
  if (existsSync(join(repo.root, path))) return;
  for (const tree of trees) {
    if (await holdsFiles(repo, tree, path)) return;
  }
  throw new QuorumError(
    `\`${path}\` is neither a command nor a path in this repository.`,
    "See `quorum --help`. To review a revision, use `--commit` or `--base`.",
  );
}
