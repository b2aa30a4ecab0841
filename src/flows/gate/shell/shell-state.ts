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

/** One possible state of the shell and its repositories, partway through a command. The command is simulated, never run. */
export type ShellState = Readonly<{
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
  /** Why one of the commits so far cannot be known beforehand. */
  unforeseeable?: string | undefined;
  exited?: boolean | undefined;
  /** A commit was turned down, as one of git's own hooks can do. */
  refused?: boolean | undefined;
}>;

/** A step has several outcomes when only running it would tell whether it succeeds. */
export type Outcome = Readonly<{ state: ShellState; ok: boolean; output?: string }>;

/** A program with its expanded arguments, where and how it would start. */
export type Invocation = Readonly<{ args: readonly string[]; cwd: string; env: Environment; input: string }>;

export const succeeds = (state: ShellState, output = UNKNOWN): Outcome[] => [{ state, ok: true, output }];
export const fails = (state: ShellState): Outcome[] => [{ state, ok: false }];
export const mayFail = (state: ShellState): Outcome[] => [...succeeds(state), ...fails(state)];

export const inDoubt = (state: ShellState, doubt: string): ShellState => (state.doubt ? state : { ...state, doubt });

/** A commit may be made here, and what it holds cannot be known. */
export const unforeseen = (state: ShellState, reason: string): ShellState => ({
  ...inDoubt(state, reason),
  unforeseeable: state.unforeseeable ?? state.doubt ?? reason,
});

/** Keeps one state of several. If the others would commit something else, the kept one is marked as unforeseeable. */
export function collapseStates(kept: ShellState, others: readonly ShellState[], reason: string): ShellState {
  const isKept = ({ tree }: PlannedCommit): boolean => kept.commits.some((commit) => commit.tree === tree);
  const losesCommit = others.some((other) => other.unforeseeable || !other.commits.every(isKept));
  return losesCommit ? unforeseen(kept, reason) : inDoubt(kept, reason);
}

export const withWritten = (state: ShellState, paths: readonly string[], text = UNKNOWN): ShellState =>
  paths.length === 0
    ? state
    : { ...state, written: new Map([...state.written, ...paths.map((path) => [path, text] as const)]) };
