import pLimit from "p-limit";
import { groupBy, unique } from "../../../base/collections.ts";
import { SOURCE_FILE, TEST_FILE } from "../../../base/files/file-kinds.ts";
import { git } from "../../../git/git.ts";
import type { Repository } from "../../../git/repository.ts";
import type { Edit, PastCommit } from "./read-history.ts";

type Place = Readonly<{ file: string; line: number }>;

/** A commit, a later fix, and the lines of the commit that the fix removed. */
export type ShippedDefect = Readonly<{ commit: PastCommit; fix: PastCommit; places: readonly Place[] }>;

const LARGEST_CHANGE = 300;
/** In source lines. A larger fix also tidies, so its removed lines no longer point at the defect. */
const LARGEST_FIX = 40;
const LONGEST_WAIT_SECONDS = 365 * 24 * 3600;
const BLAMES_AT_ONCE = 4;

const FIX_WORDS = /\b((bug|hot)?fix(e[sd]|ing)?|bugs?|regression|crash(es)?|panics?|broken?|incorrect(ly)?|revert)\b/i;
const OTHER_WORK =
  /^\W*(feat|docs?|chore|style|refactor|perf|tests?|ci|build)(\(.*?\))?!?:|\b(typos?|lint(er|ing)?)\b/i;
const COMMENT = /^\s*(\/\/|\/\*|\*(\s|\/|$)|#(\s|$))/;

export const subjectOf = ({ message }: PastCommit): string => message.trim().split("\n")[0] ?? "";
export const isSource = ({ file }: Edit): boolean => SOURCE_FILE.test(file) && !TEST_FILE.test(file);

/** Comments, empty lines and lone brackets say nothing about where a defect came from. */
const isCode = (edit: Edit): boolean => isSource(edit) && /\w/.test(edit.text) && !COMMENT.test(edit.text);
const addedCode = ({ edits }: PastCommit): Edit[] => edits.filter((edit) => edit.isAdded && isCode(edit));
const keyOf = ({ text }: Edit): string => text.replace(/\s+/g, "");

/** A line that is only moved or indented anew is not removed. */
function removedCode(commit: PastCommit): Edit[] {
  const kept = new Set(addedCode(commit).map(keyOf));
  return commit.edits.filter((edit) => !edit.isAdded && isCode(edit) && !kept.has(keyOf(edit)));
}

const isReviewable = (commit: PastCommit): boolean =>
  commit.parent !== undefined && commit.size <= LARGEST_CHANGE && addedCode(commit).length > 0;

const isSmallTestedFix = (commit: PastCommit): boolean =>
  FIX_WORDS.test(commit.message) &&
  !OTHER_WORK.test(subjectOf(commit)) &&
  commit.size === commit.edits.length &&
  commit.edits.filter(isSource).length <= LARGEST_FIX &&
  commit.edits.some(({ file, isAdded }) => isAdded && TEST_FILE.test(file));

/** Each small fix with a test whose removed lines all go back to one recent commit, newest commit first. */
export async function findDefects(repo: Repository, history: readonly PastCommit[]): Promise<ShippedDefect[]> {
  const reviewable = history.filter(isReviewable).map((commit) => {
    return { commit, added: new Set(addedCode(commit).map(keyOf)) };
  });
  const found = await pLimit(BLAMES_AT_ONCE).map(history.filter(isSmallTestedFix), async (fix) => {
    const removed = removedCode(fix);
    const keys = removed.map(keyOf);
    // Blame costs a process for each file, so git is asked only when the text of the lines already fits a commit.
    const suspects = reviewable.filter(
      ({ commit, added }) =>
        commit !== fix &&
        commit.time <= fix.time &&
        fix.time - commit.time <= LONGEST_WAIT_SECONDS &&
        keys.every((key) => added.has(key)),
    );
    if (removed.length === 0 || suspects.length === 0) return [];
    const origins = await blame(repo, fix, removed);
    const [sha, ...others] = unique(origins.map((origin) => origin.sha));
    const commit = suspects.find((suspect) => suspect.commit.sha === sha)?.commit;
    return commit && others.length === 0 ? { commit, fix, places: origins } : [];
  });
  return found.flat().sort((a, b) => history.indexOf(a.commit) - history.indexOf(b.commit));
}

/** The commit that wrote each line, and where the line stood then. Moving or indenting a line is not writing it. */
async function blame(repo: Repository, fix: PastCommit, lines: readonly Edit[]): Promise<(Place & { sha: string })[]> {
  const origins = [];
  for (const [file, own] of groupBy(lines, (line) => line.file)) {
    const output = await git(repo, [
      ...["-c", "core.quotePath=false", "blame", "--line-porcelain", "-w", "-C", "--no-textconv"],
      ...["--no-ignore-revs-file", ...own.map(({ number }) => `-L${number},${number}`), `${fix.sha}^`, "--", file],
    ]);
    for (const [, sha = "", line, path = ""] of output.matchAll(/^(\w{40,}) (\d+) .*?^filename ([^\n]+)/gms)) {
      origins.push({ sha, file: path, line: Number(line) });
    }
  }
  return origins;
}

/** Commits, newest first, of which no later fix of any size removed a line, and which no later fix names. */
export function findCommitsWithoutFix(history: readonly PastCommit[]): PastCommit[] {
  const removedLater = new Set<string>();
  const namedLater = new Set<string>();
  const found: PastCommit[] = [];
  for (const commit of history) {
    const pullRequest = /\((#\d+)\)$/.exec(subjectOf(commit))?.[1] ?? "";
    const isNamed = namedLater.has(commit.sha.slice(0, 7)) || namedLater.has(pullRequest);
    if (isReviewable(commit) && !isNamed && !addedCode(commit).some((edit) => removedLater.has(keyOf(edit)))) {
      found.push(commit);
    }
    if (!FIX_WORDS.test(commit.message)) continue;
    for (const edit of removedCode(commit)) removedLater.add(keyOf(edit));
    for (const [name] of commit.message.matchAll(/\b[\da-f]{7}|#\d+/g)) namedLater.add(name);
  }
  return found;
}
