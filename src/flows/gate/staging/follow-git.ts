import { basename, resolve, sep } from "node:path";
import { distance } from "fastest-levenshtein";
import { remember } from "../../../base/collections.ts";
import type { Environment } from "../../../base/environment.ts";
import { type GitContext, tryGit } from "../../../git/git.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { withGitSettings } from "../../../git/scratch-index.ts";
import { pathInRepository } from "../../../settings/repository-files.ts";
import { withLinksResolved } from "../hook/links.ts";
import { mayBeCommit } from "../hook/may-commit.ts";
import type { Follower } from "../shell/follow-command.ts";
import { followInnerCommands } from "../shell/inner-commands.ts";
import { afterUnknownProgram, shown } from "../shell/programs.ts";
import { quoteWord } from "../shell/quote-word.ts";
import {
  fails,
  type Invocation,
  inDoubt,
  isKnown,
  mayFail,
  type Outcome,
  type ShellState,
  succeeds,
  UNKNOWN,
  unforeseen,
} from "../shell/shell-state.ts";
import { type GitCall, readGitArguments, readGitCall } from "./git-arguments.ts";
import { ADD } from "./play-add.ts";
import { COMMIT, isDryRun } from "./play-commit.ts";
import { CONTINUE, isContinue, isInProgress, mayContinue } from "./play-continue.ts";
import { MOVE, REMOVE } from "./play-removal.ts";
import { RESET, RESTORE } from "./play-reset.ts";
import type { ScratchViews } from "./scratch-views.ts";
import type { Play } from "./stage.ts";

const PLAYS = new Map(
  Object.entries({ add: ADD, stage: ADD, rm: REMOVE, mv: MOVE, reset: RESET, restore: RESTORE, commit: COMMIT }),
);

/** Settings that change what is staged, and start no program: the only ones that we hand on. */
const PLAYED_SETTINGS = /^core\.(autocrlf|eol|filemode|symlinks|ignorecase|excludesfile|precomposeunicode)$/;
const UNPLAYED_SETTINGS = /^(filter\.|include|add\.|core\.(attributesfile|worktree|bare|sparse))/;
const LOCATION_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];
const UNPLAYED_VARIABLES = /^GIT_(CONFIG|\w+_PATHSPECS|\w*OBJECT_DIRECTOR|COMMON_DIR|ATTR)/;

/** Commands that leave the index, the files and the commit at HEAD as they are. */
const HARMLESS = new RegExp(
  `^(${[
    "(status|diff|log|show|blame|grep|describe|shortlog|reflog|help|version|branch|tag|remote|fetch|push|notes)( .*)?",
    "(rev-parse|rev-list|ls-files|ls-tree|ls-remote|cat-file|check-ignore|merge-base|show-ref|for-each-ref)( .*)?",
    "(stash|worktree) (list|show)( .*)?",
    "config (?!.*\\b(core\\.(?!hookspath|editor|pager)|filter\\.|alias\\.|include)\\S* ).*",
    "(checkout|switch)( -q| --quiet)? (-[bBcC]|--create) \\S+( -q| --quiet| HEAD)*",
  ].join("|")})$`,
  "is",
);

const isPlaceKnown = ({ cwd, env }: GitCall): boolean =>
  isKnown([cwd, ...LOCATION_VARIABLES.map((name) => env[name])].join());

const isCommit = ({ name, args }: GitCall): boolean =>
  name === "commit" && !isDryRun(readGitArguments(args, COMMIT.options));

/** Git's own commands that run the command that they are given. */
const runsCommand = ({ name, args }: GitCall): boolean =>
  (name === "submodule" && args.includes("foreach")) ||
  (name === "bisect" && args[0] === "run") ||
  (name === "rebase" && args.some((arg) => /^(-i?x|--ex)/.test(arg)));

/** Whether the call commits, or may do so through an alias or a command that it runs. */
export const mayLeadToCommit = (call: GitCall): boolean =>
  call.name === "commit"
    ? isCommit(call)
    : mayBeCommit(call.name) || isContinue(call) || mayContinue(call) || runsCommand(call);

/** Simulates git commands on throwaway indexes. Git runs with the folder and variables of `hook`, never the command's. */
export function gitFollower(views: ScratchViews, hook: GitContext): Follower["git"] {
  const { env } = hook;
  const repositories = new Map<string, Promise<Repository>>();
  const open = (call: GitCall): Promise<Repository> => {
    const location = Object.fromEntries(LOCATION_VARIABLES.map((name) => [name, call.env[name] || undefined]));
    const key = [call.cwd, ...Object.values(location)].join("\n");
    return remember(repositories, key, () => openRepository(call.cwd, { ...env, ...location }));
  };
  const tryOpen = async (call: GitCall): Promise<Repository | undefined> =>
    isPlaceKnown(call) ? open(call).catch(() => undefined) : undefined;
  // Where nothing is in doubt, a repository that we cannot open is an error, not a commit that will fail.
  const openToPlay = (call: GitCall, { doubt }: ShellState): Promise<Repository | undefined> =>
    doubt || !isPlaceKnown(call) ? tryOpen(call) : open(call);

  const followOther: Follower["git"] = async (invocation, start, follower) => {
    const call = readGitCall(invocation);
    const repo = mayLeadToCommit(call) ? await tryOpen(call) : undefined;
    if (!isKnown(call.name) || (mayContinue(call) && repo && isInProgress(call.name, repo.gitDir))) {
      return mayFail(unforeseen(start, "its git command is put together as it runs"));
    }
    const alias = mayBeCommit(call.name) ? await expandAlias(invocation, call, repo, hook) : undefined;
    if (alias) return follower.script(alias.script, alias.call, start);
    if (mayBeCommit(call.name) && follower.text.toLowerCase().includes(`alias.${call.name.toLowerCase()}`)) {
      return mayFail(unforeseen(start, "it defines the alias that it runs"));
    }
    const inner = runsCommand(call) ? await followInnerCommands(follower, invocation, start) : [];
    return [...mayFail(afterUnknownProgram(start, invocation.args)), ...inner];
  };

  return async (invocation, start, follower) => {
    const call = readGitCall(invocation);
    const line = [call.name, ...call.args].join(" ");
    if (line === "rev-parse --show-toplevel") return succeeds(start, (await tryOpen(call))?.root);
    if (HARMLESS.test(line) || (call.name === "commit" && !isCommit(call))) return mayFail(start);
    const play = isContinue(call) ? CONTINUE : PLAYS.get(call.name);
    if (!play) return followOther(invocation, start, follower);
    const real = await openToPlay(call, start);
    const state = withUnplayedOptions(call, start, env);
    if (play !== CONTINUE) return followPlay(play, call, real, state, views);
    const outcomes = await followPlay(play, { ...call, args: [] }, real, state, views);
    // All but a merge go on to their next commits, and may stop at any of them.
    return outcomes.flatMap((end) =>
      end.ok && call.name !== "merge" ? mayFail(afterUnknownProgram(end.state, invocation.args)) : end,
    );
  };
}

/** Under `help.autocorrect`, git runs a mistyped `commit` all the same. */
async function corrected({ name, settings }: GitCall, place: GitContext): Promise<string | undefined> {
  if (distance(name, "commit") > 2) return undefined;
  const mode = settings["help.autocorrect"] ?? (await tryGit(place, ["config", "--get", "help.autocorrect"])) ?? "0";
  return /^(0|false|off|no|never|show|prompt)$/i.test(mode) ? undefined : "commit";
}

/** The alias as a shell command. One that starts with `!` runs at the top of the work tree. */
async function expandAlias(
  invocation: Invocation,
  call: GitCall,
  repo: Repository | undefined,
  hook: GitContext,
): Promise<{ script: string; call: Invocation } | undefined> {
  const key = `alias.${call.name.toLowerCase()}`;
  // The user's own aliases hold in a repository that cannot be known yet, too.
  const alias =
    call.settings[key] ??
    (await tryGit(repo ?? hook, ["config", "--get", key])) ??
    (await corrected(call, repo ?? hook));
  if (!alias) return undefined;
  const quoted = (args: readonly string[]): string => args.map(quoteWord).join(" ");
  if (alias.startsWith("!")) {
    const inner = { ...call, cwd: repo?.root ?? UNKNOWN, args: ["sh", ...call.args] };
    return { script: `${alias.slice(1)} ${quoted(call.args)}`, call: inner };
  }
  const before = invocation.args.slice(0, -call.args.length - 1);
  return { script: `${quoted(before)} ${alias} ${quoted(call.args)}`, call: { ...invocation, args: [] } };
}

function withUnplayedOptions(call: GitCall, state: ShellState, env: Environment): ShellState {
  const option =
    call.strange ??
    Object.keys(call.settings).find((key) => UNPLAYED_SETTINGS.test(key) || !isKnown(key)) ??
    Object.keys(call.env).find((name) => UNPLAYED_VARIABLES.test(name) && call.env[name] !== env[name]);
  return option ? inDoubt(state, `${shown([option])} may change what git stages`) : state;
}

async function followPlay(
  play: Play,
  call: GitCall,
  real: Repository | undefined,
  start: ShellState,
  views: ScratchViews,
): Promise<Outcome[]> {
  const commits = play === COMMIT || play === CONTINUE;
  const withDoubt = commits ? unforeseen : inDoubt;
  if (!real) return succeeds(withDoubt(start, "its repository cannot be known yet"));
  const args = readGitArguments(call.args, play.options);
  const edited = play.readsFiles(args) ? [...start.written.keys()].find((path) => touches(real, path)) : undefined;
  const unplayable = `${shown(["git", call.name, ...call.args])} cannot be tried out beforehand`;
  let state = edited ? inDoubt(start, `it changes ${shown([basename(edited)])} first`) : start;

  const before = state.stagings.get(real.indexFile) ?? (await views.open(real));
  const repo = await views.fork(before.repo);
  const settings = Object.entries(call.settings).filter(([key, value]) => PLAYED_SETTINGS.test(key) && isKnown(value));
  const staging = { ...before, repo: withGitSettings(repo, Object.fromEntries(settings)) };
  const step = { call, args, staging, state, cwd: resolve(real.root, real.prefix), fork: views.fork };
  const played = args.isUnderstood ? await play.play(step) : undefined;

  state = played ? (played.state ?? state) : inDoubt(state, unplayable);
  const after = { ...before, ...played?.staging, repo };
  const changed = { ...state, stagings: new Map([...state.stagings, [real.indexFile, after]]) };
  // After a step with unknown effects, one that fails in the simulation may still succeed in the real run.
  if (state.doubt) return succeeds(withDoubt(changed, state.doubt));
  if (!played?.ok) return fails(commits ? start : changed);
  if (!commits) return succeeds(changed);
  return [...succeeds({ ...changed, refused: undefined }), ...fails({ ...start, refused: true })];
}

/** Whether writing to this path can change a file of the work tree. */
function touches(repo: Repository, path: string): boolean {
  if (!isKnown(path)) return true;
  const real = withLinksResolved(path);
  return pathInRepository(repo, real) !== undefined || repo.root.startsWith(real + sep);
}
