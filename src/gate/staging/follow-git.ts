import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { tryGit } from "../../change/git.ts";
import { openRepository, type Repository } from "../../change/repository.ts";
import { withGitSettings } from "../../change/scratch-index.ts";
import type { Environment } from "../../environment.ts";
import { pathInRepository } from "../../settings/repository-files.ts";
import { mayBeCommit } from "../may-commit.ts";
import { type Follower, followInnerShell } from "../shell/follow-command.ts";
import { afterStranger, shown } from "../shell/programs.ts";
import { quoteWord } from "../shell/quote-word.ts";
import {
  fails,
  type Invocation,
  inDoubt,
  isKnown,
  mayFail,
  type Outcome,
  succeeds,
  type World,
} from "../shell/world.ts";
import { type GitCall, readGitArguments, readGitCall } from "./git-arguments.ts";
import { ADD } from "./play-add.ts";
import { COMMIT, isDryRun } from "./play-commit.ts";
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

export const isCommit = ({ name, args }: GitCall): boolean =>
  name === "commit" && !isDryRun(readGitArguments(args, COMMIT.options));

/** Plays git's part of a command on throwaway indexes. `env` is the hook's own: the command's never reaches git. */
export function gitFollower(views: ScratchViews, env: Environment): Follower["git"] {
  const repositories = new Map<string, Promise<Repository>>();
  const open = (call: GitCall): Promise<Repository> => {
    const location = Object.fromEntries(LOCATION_VARIABLES.map((name) => [name, call.env[name] || undefined]));
    const key = [call.cwd, ...Object.values(location)].join("\n");
    const opened = repositories.get(key) ?? openRepository(call.cwd, { ...env, ...location });
    repositories.set(key, opened);
    return opened;
  };
  const tryOpen = async (call: GitCall): Promise<Repository | undefined> =>
    isPlaceKnown(call) ? open(call).catch(() => undefined) : undefined;
  // Where nothing is in doubt, a repository that we cannot open is an error, not a commit that will fail.
  const openToPlay = (call: GitCall, { doubt }: World): Promise<Repository | undefined> =>
    doubt || !isPlaceKnown(call) ? tryOpen(call) : open(call);

  return async (invocation, start, follower) => {
    const call = readGitCall(invocation);
    const line = [call.name, ...call.args].join(" ");
    if (line === "rev-parse --show-toplevel") return succeeds(start, (await tryOpen(call))?.root);
    if (HARMLESS.test(line) || (call.name === "commit" && !isCommit(call))) return mayFail(start);
    const play = PLAYS.get(call.name);
    if (play)
      return followPlay(play, call, await openToPlay(call, start), withUnplayedOptions(call, start, env), views);
    if (!isKnown(call.name)) return mayFail(unforeseen(start, "its git command is put together as it runs"));
    const alias = mayBeCommit(call.name) ? await expandAlias(invocation, call, await tryOpen(call)) : undefined;
    if (!alias) return mayFail(afterStranger(start, invocation.args));
    return followInnerShell(follower, alias.script, alias.call, start);
  };
}

/** The alias as a shell command. One that starts with `!` runs at the top of the work tree. */
async function expandAlias(
  invocation: Invocation,
  call: GitCall,
  repo: Repository | undefined,
): Promise<{ script: string; call: Invocation } | undefined> {
  if (!repo) return undefined;
  const key = `alias.${call.name.toLowerCase()}`;
  const alias = call.settings[key] ?? (await tryGit(repo, ["config", "--get", key]));
  if (!alias) return undefined;
  const quoted = (args: readonly string[]): string => args.map(quoteWord).join(" ");
  if (alias.startsWith("!")) {
    const inner = { ...call, cwd: repo.root, args: ["sh", ...call.args] };
    return { script: `${alias.slice(1)} ${quoted(call.args)}`, call: inner };
  }
  const before = invocation.args.slice(0, -call.args.length - 1);
  return { script: `${quoted(before)} ${alias} ${quoted(call.args)}`, call: { ...invocation, args: [] } };
}

const unforeseen = (world: World, reason: string): World => ({
  ...inDoubt(world, reason),
  unforeseeable: world.unforeseeable ?? world.doubt ?? reason,
});

function inUnknownRepository(call: GitCall, world: World): Outcome[] {
  const reason = "its repository cannot be known yet";
  return succeeds(call.name === "commit" ? unforeseen(world, reason) : inDoubt(world, reason));
}

function withUnplayedOptions(call: GitCall, world: World, env: Environment): World {
  const option =
    call.strange ??
    Object.keys(call.settings).find((key) => UNPLAYED_SETTINGS.test(key) || !isKnown(key)) ??
    Object.keys(call.env).find((name) => UNPLAYED_VARIABLES.test(name) && call.env[name] !== env[name]);
  return option ? inDoubt(world, `${shown([option])} may change what git stages`) : world;
}

async function followPlay(
  play: Play,
  call: GitCall,
  real: Repository | undefined,
  start: World,
  views: ScratchViews,
): Promise<Outcome[]> {
  if (!real) return inUnknownRepository(call, start);
  const args = readGitArguments(call.args, play.options);
  const edited = play.readsFiles(args) ? [...start.written.keys()].find((path) => touches(real, path)) : undefined;
  const unplayable = `${shown(["git", call.name, ...call.args])} cannot be tried out beforehand`;
  let world = edited ? inDoubt(start, `it changes ${shown([basename(edited)])} first`) : start;

  const before = world.stagings.get(real.indexFile) ?? (await views.open(real));
  const repo = await views.fork(before.repo);
  const settings = Object.entries(call.settings).filter(([key, value]) => PLAYED_SETTINGS.test(key) && isKnown(value));
  const staging = { ...before, repo: withGitSettings(repo, Object.fromEntries(settings)) };
  const step = { call, args, staging, world, cwd: resolve(real.root, real.prefix), fork: views.fork };
  const played = args.isUnderstood ? await play.play(step) : undefined;

  world = played ? (played.world ?? world) : inDoubt(world, unplayable);
  const after = { ...before, ...played?.staging, repo };
  const changed = { ...world, stagings: new Map([...world.stagings, [real.indexFile, after]]) };
  // In doubt, a step that fails now may well succeed by then.
  if (world.doubt) return succeeds(play === COMMIT ? unforeseen(changed, world.doubt) : changed);
  if (play !== COMMIT) return played?.ok ? succeeds(changed) : fails(changed);
  return played?.ok
    ? [...succeeds({ ...changed, refused: undefined }), ...fails({ ...start, refused: true })]
    : fails(start);
}

/** Whether writing to this path can change a file of the work tree. */
function touches(repo: Repository, path: string): boolean {
  if (!isKnown(path)) return true;
  const real = withLinksResolved(path);
  return pathInRepository(repo, real) !== undefined || repo.root.startsWith(real + sep);
}

function withLinksResolved(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(withLinksResolved(dirname(path)), basename(path));
  }
}
