import { collapseSpaces } from "../../base/text/text.ts";
import type { Commit } from "../../git/repository.ts";
import type { Settings } from "../../settings/options/table.ts";
import { matchesShellGlob } from "./shell-glob.ts";

/** The first paragraph on one line, as git has it. */
export const subjectOf = ({ message }: Commit): string => collapseSpaces(message.split(/\n\s*\n/, 1)[0] ?? "");

/** As git and GitHub title a merge. A squashed merge keeps that title, with one parent. */
const MERGE_TITLE = /^Merge (?:(?:remote-tracking )?branch(?:es)? '|tags? '|commits? '|pull request #\d)/;

const isMerge = (commit: Commit): boolean => commit.parents.length > 1 || MERGE_TITLE.test(subjectOf(commit));

/** Why the workflow's patterns skip this commit, if they do. */
export function skippedByPattern(commit: Commit, settings: Settings): string | undefined {
  // `Merge*` is meant for merges, and not for a commit such as "Merge user settings".
  const globs = settings.skipMessagePatterns.filter((glob) => glob !== "Merge*" || isMerge(commit));
  const subject = globs.find((glob) => matchesShellGlob(subjectOf(commit), glob));
  if (subject !== undefined) return `message matches pattern: ${subject}`;
  const author = settings.skipAuthorPatterns.find((glob) => matchesShellGlob(commit.author, glob));
  return author === undefined ? undefined : `author matches pattern: ${author}`;
}
