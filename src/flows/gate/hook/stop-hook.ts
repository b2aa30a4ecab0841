import { join } from "node:path";
import { messageOf } from "../../../base/errors.ts";
import { readVersionedFile, updateVersionedFile, type VersionedFile } from "../../../base/files/versioned-file.ts";
import { listOf, oneLine } from "../../../base/text/text.ts";
import { type Omission, writeWorkTree } from "../../../git/change/local-trees.ts";
import { changedPaths } from "../../../git/changed-paths.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { loadDismissals } from "../../local/store/dismissals.ts";
import type { Attempt, Decision } from "../attempt.ts";
import { notReviewedNote } from "../feedback.ts";
import { fingerprintOf } from "../rounds.ts";
import { withScratchViews } from "../staging/scratch-views.ts";

type Stops = Readonly<{
  /** The work that was last reviewed and let go, in any conversation. */
  settled?: string | undefined;
  /** The ids that were dismissed at the time. Taking one back unsettles the work. */
  dismissed?: readonly string[] | undefined;
  /**
   * How often in a row each conversation has been sent back. Unlike the rounds of a commit, this starts again only
   * when the agent is let go, so nothing that it does can keep the loop going.
   */
  sentBack: Readonly<Record<string, number>>;
}>;

const NO_STOPS: Stops = { sentBack: {} };

const fileOf = (repo: Repository): VersionedFile<Stops> => ({
  path: join(repo.gitDir, "quorum", "stops.json"),
  version: 1,
  holds: (data): data is Stops => Object(data).sentBack instanceof Object,
});

const record = (repo: Repository, name: string, count: number, settling?: Omit<Stops, "sentBack">): Promise<Stops> =>
  updateVersionedFile(fileOf(repo), (now = NO_STOPS) => {
    const { [name]: _, ...others } = now.sentBack;
    return { ...now, ...settling, sentBack: count > 0 ? { ...others, [name]: count } : others };
  });

const isSettled = (stops: Stops, work: string, dismissed: readonly string[]): boolean =>
  stops.settled === work && (stops.dismissed ?? []).every((id) => dismissed.includes(id));

/** A file in conflict is read as it stands on disk. */
function omissionNotes(omitted: readonly Omission[]): string[] {
  const unread = omitted.filter(({ cause }) => cause !== "conflict").map(({ path }) => path);
  return unread.length > 0 ? [`Not reviewed: ${oneLine(listOf(unread), 1000)}`] : [];
}

/** Decides whether an agent may end its turn, given the uncommitted work. Outside a repository it may. */
export async function judgeStop(attempt: Attempt): Promise<Decision> {
  const real = await openRepository(attempt.cwd, attempt.env).catch((error) => {
    if (!messageOf(error).includes("is not a git repository")) throw error;
  });
  if (!real) return { notes: [] };
  return withScratchViews(async (views): Promise<Decision> => {
    const { repo, head, merging } = await views.open(real);
    const [{ tree, omitted }, stops = NO_STOPS, dismissals] = await Promise.all([
      writeWorkTree(repo, []),
      readVersionedFile(fileOf(repo)),
      loadDismissals(repo, () => {}),
    ]);
    const [work, name] = [`${head} ${tree}`, fingerprintOf(attempt.conversation)];
    const sentBack = stops.sentBack[name] ?? 0;
    const dismissed = dismissals.map(({ id }) => id);

    if (isSettled(stops, work, dismissed) || (await changedPaths(repo, head ?? repo.emptyTree, tree)).length === 0) {
      if (sentBack > 0) await record(repo, name, 0);
      return { notes: [] };
    }
    const { judgeCommit } = await import("../judge.ts");
    const commit = { repo, tree, parents: head ? [head, ...merging] : [], message: "" };
    const { feedback, notes, isReviewed } = await judgeCommit(commit, { ...attempt, sentBack });
    const told = [...notes, ...omissionNotes(omitted)];
    const recorded = feedback
      ? record(repo, name, sentBack + 1)
      : record(repo, name, 0, isReviewed ? { settled: work, dismissed } : {});
    // A round that cannot be counted might never be the last, so the agent is not sent back for it.
    return recorded.then(
      () => ({ feedback, notes: told }),
      (error) => ({ notes: [`The agent cannot be sent back. ${messageOf(error)}`, ...(feedback ? [feedback] : told)] }),
    );
  }).catch((error) => ({ notes: [notReviewedNote(messageOf(error), attempt)] }));
}
