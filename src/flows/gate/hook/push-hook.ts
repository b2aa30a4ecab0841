import { uniqueBy } from "../../../base/collections.ts";
import type { Environment } from "../../../base/environment.ts";
import { messageOf } from "../../../base/errors.ts";
import { oneLine, splitLines } from "../../../base/text/text.ts";
import { git, tryGit } from "../../../git/git.ts";
import { findCommit, openRepository, type Repository } from "../../../git/repository.ts";
import { withScratchObjects } from "../../../git/scratch-index.ts";
import { saveLastReview } from "../../local/store/last-review.ts";
import { type Attempt, type Decision, together } from "../attempt.ts";
import { type Judgement, judgeCommit } from "../judge.ts";
import { judgeUnreviewed } from "./judge-command.ts";

/** One ref of a push: its name on the remote, what it is to become, and what it is there now. */
type Update = Readonly<{ ref: string; local: string; remote: string }>;

/** A line that git gives a `pre-push` hook. The local name is as it was typed, and may hold spaces. */
const UPDATE = /^.+ ([0-9a-f]{40,64}) (refs\/\S+) ([0-9a-f]{40,64})$/;
const MAX_COMMITS_SEARCHED = 100;

/** The refs of a push. Undefined if the input is something else. */
export function readUpdates(input: string, env: Environment): Update[] | undefined {
  // pre-commit reads git's lines itself, and hands on the first ref in variables.
  const { PRE_COMMIT_REMOTE_BRANCH: ref, PRE_COMMIT_TO_REF: to, PRE_COMMIT_FROM_REF: remote = "" } = env;
  if (ref && !input.trim()) return [{ ref, local: to ?? env.PRE_COMMIT_LOCAL_BRANCH ?? "HEAD", remote }];
  const lines = splitLines(input).filter((line) => line.trim());
  const matches = lines.map((line) => UPDATE.exec(line.trim())).filter((match) => match !== null);
  if (matches.length < lines.length) return undefined;
  return matches.map(([, local = "", ref = "", remote = ""]) => ({ ref, local, remote }));
}

/** Decides on a push. Each ref's new commits are reviewed as one change. */
export async function judgePush(updates: readonly Update[] | undefined, attempt: Attempt): Promise<Decision> {
  if (!updates) return judgeUnreviewed("The hook's input is not the list of refs that git gives `pre-push`.", attempt);
  if (updates.length === 0) return { notes: ["The hook's input names no ref to push, so nothing was reviewed."] };
  const real = await openRepository(attempt.cwd, attempt.env);
  return withScratchObjects(real, async (repo): Promise<Decision> => {
    const { tips, published, notes } = await resolveUpdates(repo, updates);
    const judged: Judgement[] = [];
    for (const { ref, commit } of tips) {
      const conversation = `${attempt.conversation}\n${ref}`;
      const result = await judgeRef(repo, commit, published, { ...attempt, conversation });
      if (result) judged.push(tips.length > 1 ? namingRef(result, ref) : result);
    }
    // Each ref has replaced the findings of the one before, and `dismiss` needs them all.
    const findings = judged.flatMap((result) => result.findings);
    if (judged.length > 1)
      await saveLastReview(
        repo,
        "reviewed",
        uniqueBy(findings, ({ id }) => id),
        "gate",
      );
    return together([...judged, { notes }]);
  }).catch((error) => judgeUnreviewed(messageOf(error), attempt, real));
}

const namingRef = (result: Judgement, ref: string): Judgement => ({
  ...result,
  feedback: result.feedback && `${oneLine(ref, 200)}: ${result.feedback}`,
  notes: result.notes.map((note, index) => (index === 0 ? `${oneLine(ref, 200)}: ${note}` : note)),
});

type Tip = Readonly<{ ref: string; commit: string }>;

async function resolveUpdates(
  repo: Repository,
  updates: readonly Update[],
): Promise<{ tips: Tip[]; published: string[]; notes: string[] }> {
  const [all, published, notes]: [Tip[], string[], string[]] = [[], [], []];
  for (const { ref, local, remote } of updates) {
    // After someone else's push, this clone may not have the remote's commit.
    const [commit, known] = await Promise.all([findCommit(repo, local), findCommit(repo, remote)]);
    if (known) published.push(known);
    const isDeletion = /^0+$/.test(local);
    if (commit) all.push({ ref, commit });
    else if (!isDeletion) notes.push(`${oneLine(ref, 200)} was NOT reviewed, as it leads to no commit.`);
  }
  if (all.length === 0) return { tips: [], published, notes };
  // A tag on a commit that another ref brings along adds nothing to review.
  const ends = await git(repo, ["merge-base", "--independent", ...all.map(({ commit }) => commit)]);
  const needed = all.filter(({ ref, commit }) => !ref.startsWith("refs/tags/") || ends.includes(commit));
  return { tips: uniqueBy(needed, ({ commit }) => commit), published, notes };
}

/** Undefined if a remote has all of these commits already. */
async function judgeRef(
  repo: Repository,
  tip: string,
  published: readonly string[],
  attempt: Attempt,
): Promise<Judgement | undefined> {
  const range = [tip, "--not", "--remotes", ...published];
  const listed = splitLines(await git(repo, ["rev-list", "--boundary", ...range])).filter(Boolean);
  const edges = listed.filter((line) => line.startsWith("-")).map((line) => line.slice(1));
  if (listed.length === edges.length) return undefined;
  // With the default branch merged in there are two, and the change is what the push adds to both.
  const parents = edges.length > 1 ? splitLines(await git(repo, ["merge-base", "--independent", ...edges])) : edges;
  const [tree, log, commits] = await Promise.all([
    git(repo, ["rev-parse", `${tip}^{tree}`]),
    tryGit(repo, ["rev-list", "--no-merges", "--reverse", "--max-count=20", "--format=%B", ...range]),
    git(repo, ["rev-list", ...range]),
  ]);
  const message = (log ?? "").replace(/^commit \w{40,}\n/gm, "").trim();
  const history = splitLines(commits).filter((commit) => commit && commit !== tip);
  const result = await judgeCommit({ repo, parents, tree, message }, attempt, history.slice(0, MAX_COMMITS_SEARCHED));
  if (history.length <= MAX_COMMITS_SEARCHED) return result;
  const limit = `Only the last ${MAX_COMMITS_SEARCHED} commits were searched for secrets that later ones took out.`;
  return { ...result, notes: [...result.notes, limit] };
}
