import { cp, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { readVersionedFile, type VersionedFile, writeVersionedFile } from "../../base/files/versioned-file.ts";
import { sha256 } from "../../base/hash.ts";
import type { Report } from "../../finding/report.ts";
import { tryGit } from "../../git/git.ts";
import { findCommit, type Repository } from "../../git/repository.ts";
import { loadDismissals } from "../local/store/dismissals.ts";
import type { Attempt } from "./attempt.ts";
import type { Threshold } from "./verdict.ts";

export type Reviewed = Readonly<{
  before: string;
  after: string;
  report: Report;
  /** As in `CommitReview`. Format 1 may lack it. */
  late?: readonly string[] | undefined;
}>;

/** What has happened to the commit that one conversation is trying to make in one worktree. */
export type Rounds = Readonly<{
  /** HEAD at the time, or the commits that a push starts from. Once that has moved, the count starts again. */
  head: string | null;
  /** How HEAD got there. It changes with a reset, a stash or a checkout, even if HEAD stays on its commit. */
  trail?: string | undefined;
  blocks: number;
  /** The files that the last block was about. A commit with none of them is another change. */
  blockedFiles?: readonly string[] | undefined;
  /** The agent was asked to commit in a command of its own. */
  asked?: boolean;
  /** The tree that was let through last. */
  passed?: string | undefined;
  /** The ids of the findings that were dismissed at the time. Format 1 may lack it. */
  dismissed?: readonly string[] | undefined;
  /** The last review that succeeded. */
  last?: Reviewed | undefined;
  /** The settings at the first block, so that loosening them later cannot let the commit through. */
  terms?: Readonly<{ maxReviews: number; blockOn?: Threshold; fingerprint: string }> | undefined;
}>;

export type RoundsStore = Readonly<{
  rounds: Rounds;
  save: (rounds: Rounds) => Promise<void>;
  /** Keeps the throwaway objects of this view for the next round, in place of those kept before. Without one, none. */
  keepObjects: (view?: Repository) => Promise<void>;
  /** The view, with the objects of the last round behind it. Undefined if that round's tree is gone. */
  withLastTree: (view: Repository) => Promise<Repository | undefined>;
}>;

const KEEP_MS = 7 * 24 * 3600 * 1000;

export const fingerprintOf = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 16);

const gateFolder = (repo: Repository): string => join(repo.gitDir, "quorum", "gate");

const fileIn = (folder: string): VersionedFile<Rounds> => ({
  path: join(folder, "rounds.json"),
  version: 1,
  holds: (data): data is Rounds => {
    const { blocks, last } = (data ?? {}) as Partial<Rounds>;
    return typeof blocks === "number" && (!last || Array.isArray(last.report?.findings));
  },
});

/** A damaged file is treated as missing, which only costs one more review. */
async function readRounds(folder: string): Promise<Rounds | undefined> {
  const rounds = await readVersionedFile(fileIn(folder)).catch(() => undefined);
  if (!rounds?.last) return rounds;
  const { report } = rounds.last;
  // A finding of format 1 may lack `alsoAt`.
  const findings = report.findings.map((stored) => ({ ...stored, alsoAt: stored.alsoAt ?? [] }));
  return { ...rounds, last: { ...rounds.last, report: { ...report, findings } } };
}

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });

async function trailOf(repo: Repository): Promise<string> {
  // The branch is for a repository that keeps no reflog.
  const [branch, moves] = await Promise.all([
    tryGit(repo, ["symbolic-ref", "--quiet", "HEAD"]),
    tryGit(repo, ["rev-list", "--walk-reflogs", "--count", "HEAD", "--"]),
  ]);
  return [branch, moves].join(" ");
}

function resume(stored: Rounds | undefined, head: string | null, trail: string | undefined): Rounds {
  if (stored?.head !== head) {
    // A pull or a rebase moves it too, and mends nothing.
    const open = stored && !stored.passed && { blockedFiles: stored.blockedFiles, last: stored.last };
    return { head, trail, blocks: 0, ...open };
  }
  // The work may have been thrown away, so a file's name no longer tells that it is the same.
  return stored.trail === trail ? stored : { ...stored, trail, blockedFiles: [], asked: false };
}

/** The rounds that a commit of these paths carries on: none, unless it is another try at the same change. */
export function roundsFor(stored: Rounds, before: string, after: string, paths: readonly string[]): Rounds {
  const { head, trail, last, passed, blockedFiles } = stored;
  const isUnchanged = last?.before === before && last.after === after;
  // A commit that was let through and then not made, say for want of a signature, need not run the count again.
  if (isUnchanged && (passed ?? after) === after) return stored;
  const isReworked = passed === undefined && blockedFiles?.some((file) => paths.includes(file));
  return isReworked ? stored : { head, trail, blocks: 0 };
}

/** Each conversation has a folder of its own, so none waits for another or disturbs its count. */
export async function openRounds(
  repo: Repository | undefined,
  { conversation, occasion }: Attempt,
  parents: readonly string[] = [],
): Promise<RoundsStore> {
  const name = fingerprintOf(conversation);
  // What was let through at a stop or a push must not count as a commit that has passed.
  const kind = occasion === "commit" ? "" : `-${occasion}`;
  const folder = repo ? join(gateFolder(repo) + kind, name) : join(tmpdir(), `quorum-gate-${name}`);
  // A blocked push is mended by more commits, so its rounds do not end when HEAD moves.
  const moving = occasion === "push" ? undefined : repo;
  const objects = join(folder, "objects");
  const [stored, head = null, trail] = await Promise.all([
    readRounds(folder),
    moving ? findCommit(moving, "HEAD") : parents.join(" ") || undefined,
    moving && trailOf(moving),
  ]);
  const rounds = resume(stored, head, trail);
  return {
    rounds,
    async save(next) {
      await writeVersionedFile(fileIn(folder), next);
      if (repo) await removeOld(dirname(folder));
    },
    async keepObjects(view) {
      await remove(objects);
      if (view?.env.GIT_OBJECT_DIRECTORY) await cp(view.objectsDir, objects, { recursive: true });
    },
    async withLastTree(view) {
      const kept = (await stat(objects).catch(() => undefined)) && JSON.stringify(objects);
      const alternates = [view.env.GIT_ALTERNATE_OBJECT_DIRECTORIES, kept].filter(Boolean).join(delimiter);
      const wider = { ...view, env: { ...view.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates } };
      return rounds.last && (await tryGit(wider, ["cat-file", "-t", rounds.last.after])) ? wider : undefined;
    },
  };
}

async function conversationsIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
}

async function removeOld(folder: string): Promise<void> {
  for (const path of await conversationsIn(folder)) {
    const stats = await stat(path).catch(() => undefined);
    if (stats && stats.mtimeMs < Date.now() - KEEP_MS) await remove(path);
  }
}

/** Whether a conversation other than this one has had this very commit let through after a review, and all dismissals that it took still hold. */
export async function hasPassed(
  repo: Repository,
  head: string | undefined,
  tree: string,
  own: string,
): Promise<boolean> {
  const others = (await conversationsIn(gateFolder(repo))).filter((path) => basename(path) !== fingerprintOf(own));
  const all = await Promise.all(others.map(readRounds));
  const passes = all.filter(
    (rounds) => rounds?.passed === tree && rounds.last?.after === tree && rounds.head === (head ?? null),
  );
  if (passes.length === 0) return false;
  const ids = new Set((await loadDismissals(repo, () => {})).map(({ id }) => id));
  return passes.some((rounds) => rounds?.dismissed?.every((id) => ids.has(id)));
}
