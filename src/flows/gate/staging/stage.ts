import { lstatSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../../../base/collections.ts";
import { describeLimits, HASHING_LIMITS, heaviestPart, isPast } from "../../../git/change/limits.ts";
import { type Entry, putEntries, removalOf } from "../../../git/entries.ts";
import { git, gitFields, runGit } from "../../../git/git.ts";
import type { Repository } from "../../../git/repository.ts";
import { statOf } from "../shell/programs.ts";
import type { ShellState, Staging } from "../shell/shell-state.ts";
import type { GitArguments, GitCall } from "./git-arguments.ts";

/** One git command to play. `staging.repo` has a fresh copy of the index, which the step may change. */
export type Step = Readonly<{
  call: GitCall;
  args: GitArguments;
  staging: Staging;
  state: ShellState;
  /** The call's folder, with links resolved. */
  cwd: string;
  /** Another copy of a view's index. */
  fork: (repo: Repository) => Promise<Repository>;
}>;

/** `staging` is what the step changed beside the index. */
export type Played = Readonly<{ ok: boolean; staging?: Partial<Staging>; state?: ShellState }>;

export type Play = Readonly<{
  options: string;
  /** Whether it takes content from the work tree, which an earlier part of the command may have edited. */
  readsFiles: (args: GitArguments) => boolean;
  /** Undefined for a form that cannot be played. */
  play: (step: Step) => Promise<Played | undefined>;
}>;

export const runsWell = async ({ staging, cwd }: Step, args: readonly string[]): Promise<boolean> =>
  (await runGit(staging.repo, args, { cwd })).code === 0;

/** Paths from the root, for pathspecs from the call's folder. Without any, those of the whole repository. */
export const listFiles = (
  { staging, cwd }: Step,
  flags: readonly string[],
  specs: readonly string[],
): Promise<string[]> =>
  gitFields(staging.repo, ["ls-files", "-z", "--full-name", ...flags, "--", ...(specs.length ? specs : [":/"])], {
    cwd,
  });

export async function listEntries(step: Step, pathspecs: readonly string[]): Promise<Entry[]> {
  return (await listFiles(step, ["--stage"], pathspecs)).map((line) => {
    const [mode = "", blob = ""] = line.split(" ", 2);
    return { mode, blob, path: line.slice(line.indexOf("\t") + 1) };
  });
}

/** What is already staged needs no hashing, so staging in an earlier command always gets past this. */
export class TooMuchToStage extends Error {}

/** Refuses a huge folder that someone forgot to ignore, before anything is hashed. */
export function refuseTooMuch(repo: Repository, paths: readonly string[]): void {
  const files = unique(paths).map((path) => ({ path, size: statOf(join(repo.root, path), lstatSync)?.size ?? 0 }));
  if (!isPast(HASHING_LIMITS, files)) return;
  const part = heaviestPart(HASHING_LIMITS, files);
  throw new TooMuchToStage(`It stages more than ${describeLimits(HASHING_LIMITS)}. The largest part is ${part}.`);
}

/** Stages these files as the work tree would hold them by now, after any `git rm` and `git mv`. */
export async function stageFiles(step: Step, repo: Repository, paths: readonly string[]): Promise<void> {
  const { displaced } = step.staging;
  const update = (view: Repository, files: readonly string[]): Promise<string> =>
    git(view, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
      input: files.map((path) => `${path}\0`).join(""),
    });
  const inPlace = paths.filter((path) => !displaced.has(path));
  if (inPlace.length > 0) await update(repo, inPlace);

  const elsewhere = paths.filter((path) => displaced.has(path));
  const sources = elsewhere.flatMap((path) => displaced.get(path) ?? []);
  const read = new Map<string | null | undefined, Entry>();
  if (sources.length > 0) {
    const side = await step.fork(repo);
    await update(side, sources);
    for (const entry of await listEntries({ ...step, staging: { ...step.staging, repo: side } }, []))
      read.set(entry.path, entry);
  }
  await putEntries(
    repo,
    elsewhere.map((path) => ({ ...(read.get(displaced.get(path)) ?? removalOf(repo, path)), path })),
  );
}
