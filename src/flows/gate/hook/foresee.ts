import { groupBy } from "../../../base/collections.ts";
import type { Environment } from "../../../base/environment.ts";
import { changedPaths } from "../../../git/changed-paths.ts";
import { followScript } from "../shell/follow-script.ts";
import { inDoubt, mayFail, type PlannedCommit, type ShellState } from "../shell/shell-state.ts";
import { gitFollower, mayLeadToCommit } from "../staging/follow-git.ts";
import { readGitCall } from "../staging/git-arguments.ts";
import { withScratchViews } from "../staging/scratch-views.ts";

export type Foresight = Readonly<{
  /** One for each repository: several commits in a row count as one change. */
  commits: readonly PlannedCommit[];
  /** Why the command may commit something else. `commits` are then a best guess. */
  doubt: string | undefined;
}>;

/** `command` is in the syntax of bash. `doubt` is set if it is only a rough translation into that. */
export type ShellCommand = Readonly<{ command: string; cwd: string; env: Environment; doubt?: string | undefined }>;

const startOf = ({ cwd, env, doubt }: ShellCommand): ShellState => ({
  doubt,
  cwd,
  variables: env,
  functions: new Map(),
  written: new Map(),
  folders: [],
  stagings: new Map(),
  commits: [],
});

/** Whether the command can reach a commit, or a git alias. Starts no process. */
export async function reachesCommit(shell: ShellCommand): Promise<boolean> {
  let isReached = false;
  const outcomes = await followScript(shell.command, startOf(shell), async (invocation, state) => {
    isReached ||= mayLeadToCommit(readGitCall(invocation));
    return mayFail(inDoubt(state, "git is not played"));
  });
  return isReached || outcomes.some(({ state }) => state.unforeseeable);
}

/** What the command would commit. The trees can be read until `use` ends. */
export function withForesight<T>(shell: ShellCommand, use: (foresight: Foresight) => Promise<T>): Promise<T> {
  return withScratchViews(async (views) => {
    const git = gitFollower(views, { root: shell.cwd, env: shell.env });
    const outcomes = await followScript(shell.command, startOf(shell), git);
    const states = outcomes.map(({ state }) => state);
    const fullest = states.reduce((a, b) => (b.commits.length > a.commits.length ? b : a));
    const chains = [...groupBy(fullest.commits, ({ repo }) => repo.gitDir).values()];
    const overlaps = await Promise.all(chains.map(changesAFileTwice));
    const doubt = [
      ...states.map((state) => state.unforeseeable),
      states.some((state) => !state.refused && !isPartOf(state, fullest)) &&
        "what it commits depends on how an earlier part ends",
      overlaps.includes(true) && "it commits two versions of one file",
    ].find((reason) => typeof reason === "string");
    return use({ commits: chains.flatMap(asOneCommit), doubt });
  });
}

/** A command that stops early makes some of the same commits. */
const isPartOf = (state: ShellState, fullest: ShellState): boolean =>
  state.commits.every(({ repo, tree, parents }) =>
    fullest.commits.some(
      (other) => other.repo.gitDir === repo.gitDir && other.tree === tree && String(other.parents) === String(parents),
    ),
  );

function asOneCommit(chain: readonly PlannedCommit[]): PlannedCommit[] {
  const message = chain.map((commit) => commit.message).join("\n\n");
  return chain.slice(-1).map((last) => ({ ...last, parents: chain[0]?.parents ?? [], message }));
}

/** The version in between would be in the history, but not in the change as a whole. */
async function changesAFileTwice(chain: readonly PlannedCommit[]): Promise<boolean> {
  if (chain.length < 2) return false;
  const changed = await Promise.all(
    chain.map(({ repo, parents, tree }) => changedPaths(repo, parents[0] ?? repo.emptyTree, tree)),
  );
  return new Set(changed.flat()).size < changed.flat().length;
}
