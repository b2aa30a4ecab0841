import { accessSync, constants, existsSync, lstatSync } from "node:fs";
import { sep } from "node:path";
import { unique } from "../../base/collections.ts";
import { QuorumError } from "../../base/errors.ts";
import { SOURCE_FILE } from "../../base/files/file-kinds.ts";
import { countOf } from "../../base/text/text.ts";
import { git, gitBytes, gitFields, runGit } from "../git.ts";
import { WRITE_TREE } from "../partial-clone.ts";
import type { Repository } from "../repository.ts";
import { withScratchIndex } from "../scratch-index.ts";
import { HASHING_LIMITS, heaviestPart, isPast, LOADING_LIMITS, setAside } from "./limits.ts";

/** A path with changes that its tree does not show. */
export type Omission = Readonly<{
  path: string;
  cause: "conflict" | "repository" | "unreadable" | "too-large" | "hidden";
}>;

export type LocalTree = Readonly<{
  tree: string;
  /** Among the paths that were asked for. */
  omitted: readonly Omission[];
  /** All files and folders that the tree does not show as they are. */
  outdated: readonly string[];
}>;

/** What a file that git does not know must be, to be read when it is not named: code, or what tells where code is. */
const PROJECT_FILE = /(^|\/)(\.gitignore|package\.json|[jt]sconfig[^/]*\.json|pyproject\.toml|go\.mod|Cargo\.toml)$/;

/** `raw` holds the name's bytes, one to a character, because a name need not be UTF-8. */
type WorkFile = Readonly<{ raw: string; path: string; size: number; state: "file" | "deleted" | Omission["cause"] }>;

const bytesOf = (raw: string): Buffer => Buffer.from(raw, "latin1");

/** A tree cannot hold a conflict, so an unresolved file counts as "our" side of it. */
async function settleConflicts(scratch: Repository, pathspecs: readonly string[]): Promise<Omit<LocalTree, "tree">> {
  const list = (...specs: string[]): Promise<string[]> =>
    gitFields(scratch, ["ls-files", "-z", "--unmerged", "--", ...specs]);
  const pathsOf = (entries: readonly string[]): string[] =>
    unique(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)));
  const entries = await list();
  if (entries.length === 0) return { omitted: [], outdated: [] };
  const named = pathsOf(await list(...pathspecs));
  const removals = pathsOf(entries).map((path) => `0 ${"0".repeat(scratch.emptyTree.length)}\t${path}`);
  const ours = entries.filter((entry) => /^\d+ \w+ 2\t/.test(entry)).map((entry) => entry.replace(" 2\t", " 0\t"));
  const input = [...removals, ...ours].map((line) => `${line}\0`).join("");
  await git(scratch, ["update-index", "-z", "--index-info"], { input });
  return { omitted: named.map((path) => ({ path, cause: "conflict" })), outdated: pathsOf(entries) };
}

export function writeStagedTree(repo: Repository, pathspecs: readonly string[] = []): Promise<LocalTree> {
  return withScratchIndex(repo, "copy", async (scratch) => {
    const conflicts = await settleConflicts(scratch, pathspecs);
    return { ...conflicts, tree: await git(scratch, WRITE_TREE) };
  });
}

function inspect(repo: Repository, raw: string, isDeleted: boolean): WorkFile {
  const path = bytesOf(raw).toString().replace(/\/$/, "");
  if (isDeleted) return { raw, path, size: 0, state: "deleted" };
  const onDisk = Buffer.concat([Buffer.from(repo.root + sep), bytesOf(raw)]);
  try {
    const stats = lstatSync(onDisk);
    if (stats.isFile()) accessSync(onDisk, constants.R_OK);
    return { raw, path, size: stats.size, state: stats.isDirectory() ? "repository" : "file" };
  } catch {
    return { raw, path, size: 0, state: "unreadable" };
  }
}

/** Refusing so many new files is safe, since nothing is being committed, and spares the wait for hashing them. */
function tooManyNewFiles(paths: readonly string[]): QuorumError {
  const part = heaviestPart(
    LOADING_LIMITS,
    paths.map((path) => ({ path, size: 0 })),
  );
  return new QuorumError(
    `This change holds ${countOf(paths.length, "untracked file")}, past the limit of ${countOf(LOADING_LIMITS.files, "file")}. The largest part is ${part}.`,
    "Add it to .gitignore if it does not belong in the repository, or stage it.",
  );
}

async function listWork(
  repo: Repository,
  scratch: Repository,
  pathspecs: readonly string[],
  takesNew: (path: string) => boolean,
): Promise<WorkFile[]> {
  const list = async (view: Repository, ...args: string[]): Promise<string> =>
    (await gitBytes(view, [...args, "-z", "--", ...pathspecs])).toString("latin1");
  const [tracked, untracked] = await Promise.all([
    list(scratch, "diff-files", "--name-status", "--no-renames", "--ignore-submodules=untracked"),
    list(repo, "ls-files", "--others", "--exclude-standard"),
  ]);
  const added = untracked.split("\0").slice(0, -1).filter(takesNew);
  if (added.length > LOADING_LIMITS.files) throw tooManyNewFiles(added);
  return [
    ...[...tracked.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status, raw = ""]) => inspect(repo, raw, status === "D")),
    ...added.map((raw) => inspect(repo, raw, false)),
  ];
}

/**
 * The tree that `git add -A` would stage. Outside the pathspecs it takes a new file only if that is code: the named
 * files are judged with their callers as they stand on disk, but other new files are none of the review's business.
 */
export function writeWorkTree(repo: Repository, pathspecs: readonly string[]): Promise<LocalTree> {
  return withScratchIndex(repo, "copy", async (scratch) => {
    const conflicts = await settleConflicts(scratch, pathspecs);
    const named = await stageWork(repo, scratch, pathspecs, () => true);
    const isCode = (path: string): boolean => SOURCE_FILE.test(path) || PROJECT_FILE.test(path);
    const others = pathspecs.length > 0 ? await stageWork(repo, scratch, [], isCode) : [];
    return {
      tree: await git(scratch, WRITE_TREE),
      omitted: [...conflicts.omitted, ...named],
      outdated: [...named, ...others].map(({ path }) => path),
    };
  });
}

/** Brings the scratch index up to the work tree, and resolves to what it had to leave as it was. */
async function stageWork(
  repo: Repository,
  scratch: Repository,
  pathspecs: readonly string[],
  takesNew: (path: string) => boolean,
): Promise<Omission[]> {
  let files = await listWork(repo, scratch, pathspecs, takesNew);
  if (isPast(LOADING_LIMITS, files)) {
    // In a copied checkout every file looks changed until git has compared it.
    await runGit(scratch, ["update-index", "-q", "--refresh"]);
    files = await listWork(repo, scratch, pathspecs, takesNew);
  }
  const aside = setAside(HASHING_LIMITS, files);
  const tooLarge = unique(aside.values()).map((path): Omission => ({ path, cause: "too-large" }));
  files = files.filter(({ path }) => !aside.has(path));

  async function update(flags: string[], chosen: readonly WorkFile[]): Promise<void> {
    const input = bytesOf(chosen.map((file) => `${file.raw}\0`).join(""));
    if (chosen.length > 0) await git(scratch, ["update-index", ...flags, "-z", "--stdin"], { input });
  }
  // A trailing slash marks a repository that lies inside this one and is no submodule.
  const isStaged = ({ state, raw }: WorkFile): boolean =>
    state === "file" || (state === "repository" && !raw.endsWith("/"));
  await update(
    ["--force-remove"],
    files.filter((file) => file.state === "deleted"),
  );
  await update(["--add", "--remove", "--replace"], files.filter(isStaged));
  const others = files.flatMap(({ path, state }) =>
    state === "file" || state === "deleted" ? [] : { path, cause: state },
  );
  return [...tooLarge, ...others];
}

/** Edits that git was told to overlook. They are often private, so no tree takes them in. */
export async function findHiddenEdits(repo: Repository, pathspecs: readonly string[]): Promise<Omission[]> {
  const entries = await gitFields(repo, ["ls-files", "-v", "-z", "--", ...pathspecs]);
  const marked = entries.filter((entry) => /^[a-zS] /.test(entry)).map((entry) => entry.slice(2));
  const onDisk = new Set(marked.filter((path) => existsSync(repo.root + sep + path)));
  if (onDisk.size === 0) return [];
  return withScratchIndex(repo, "copy", async (scratch) => {
    for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"])
      await git(scratch, ["update-index", flag, "-z", "--stdin"], { input: `${[...onDisk].join("\0")}\0` });
    const edited = await gitFields(scratch, ["ls-files", "--modified", "-z", "--", ...pathspecs]);
    return edited.filter((path) => onDisk.has(path)).map((path) => ({ path, cause: "hidden" }));
  });
}
