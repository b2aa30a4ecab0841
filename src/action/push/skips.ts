import type { Commit } from "../../change/repository.ts";
import type { Settings } from "../../settings/options.ts";
import { collapseSpaces } from "../../text.ts";
import { matchesShellGlob } from "./shell-glob.ts";

/** The first paragraph on one line, as git has it. */
export const subjectOf = ({ message }: Commit): string => collapseSpaces(message.split(/\n\s*\n/, 1)[0] ?? "");

/** Why the workflow's patterns skip this commit, if they do. */
export function skippedByPattern(commit: Commit, settings: Settings): string | undefined {
  const subject = settings.skipMessagePatterns.find((glob) => matchesShellGlob(subjectOf(commit), glob));
  if (subject !== undefined) return `message matches pattern: ${subject}`;
  const author = settings.skipAuthorPatterns.find((glob) => matchesShellGlob(commit.author, glob));
  return author === undefined ? undefined : `author matches pattern: ${author}`;
}
