import type { SyntaxNode } from "unbash";
import type { Environment } from "../../../base/environment.ts";
import type { Repository } from "../../../git/repository.ts";

/** Stands for text that only running the command would tell. No real argument can hold it. */
export const UNKNOWN = "\0";
export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

/** One repository, as the command has left it so far. */
export type Staging = Readonly<{
  /** A view whose index and new objects are throwaways. A step never changes its index: it works on a copy. */
  repo: Repository;
  /** A commit, or the tree of one that the command has made. Undefined before the first commit. */
  head: string | undefined;
  /** The other parents of a merge in progress. */
  merging: readonly string[];
  /** Files that `git rm` or `git mv` would have taken away (null), or moved here from the path where they still are. */
  displaced: ReadonlyMap<string, string | null>;
}>;

export type PlannedCommit = Readonly<{
  repo: Repository;
  parents: readonly string[];
  tree: string;
  message: string;
}>;

/** One way that things can stand, part of the way through a command that is followed but never run. */
export type World = Readonly<{
  cwd: string;
  variables: Environment;
  functions: ReadonlyMap<string, SyntaxNode>;
  /** Absolute paths that the command has written to, with their new text. */
  written: ReadonlyMap<string, string>;
  /** Folders that the command has made. */
  folders: readonly string[];
  /** By index file. */
  stagings: ReadonlyMap<string, Staging>;
  commits: readonly PlannedCommit[];
  /** Why a commit from here on cannot be known beforehand. */
  doubt?: string | undefined;
  /** Why one of the commits so far cannot. */
  unforeseeable?: string | undefined;
  exited?: boolean | undefined;
  /** A commit was turned down, as one of git's own hooks can do. */
  refused?: boolean | undefined;
}>;

/** A step has several outcomes when only running it would tell whether it succeeds. */
export type Outcome = Readonly<{ world: World; ok: boolean; output?: string }>;

/** A program with its expanded arguments, where and how it would start. */
export type Invocation = Readonly<{ args: readonly string[]; cwd: string; env: Environment; input: string }>;

export const succeeds = (world: World, output = UNKNOWN): Outcome[] => [{ world, ok: true, output }];
export const fails = (world: World): Outcome[] => [{ world, ok: false }];
export const mayFail = (world: World): Outcome[] => [...succeeds(world), ...fails(world)];

export const inDoubt = (world: World, doubt: string): World => (world.doubt ? world : { ...world, doubt });

/** A commit may be made here, and what it holds cannot be known. */
export const unforeseen = (world: World, reason: string): World => ({
  ...inDoubt(world, reason),
  unforeseeable: world.unforeseeable ?? world.doubt ?? reason,
});

/** One world in place of several. A commit that only the others make is not forgotten: it becomes unforeseeable. */
export function standingFor(kept: World, others: readonly World[], reason: string): World {
  const isKept = ({ tree }: PlannedCommit): boolean => kept.commits.some((commit) => commit.tree === tree);
  const losesCommit = others.some((other) => other.unforeseeable || !other.commits.every(isKept));
  return losesCommit ? unforeseen(kept, reason) : inDoubt(kept, reason);
}

export const withWritten = (world: World, paths: readonly string[], text = UNKNOWN): World =>
  paths.length === 0
    ? world
    : { ...world, written: new Map([...world.written, ...paths.map((path) => [path, text] as const)]) };
