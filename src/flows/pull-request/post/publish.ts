import { isDeepStrictEqual } from "node:util";
import { unique } from "../../../base/collections.ts";
import { GitHubError } from "../../../hosts/github/github-error.ts";
import { readMarker } from "../../../hosts/marker.ts";
import { type Comment, type Conversation, findSummary, type History, threadsById } from "../memory/history.ts";
import { summaryMarker } from "../memory/memory.ts";
import type { ReadFiles } from "../memory/read-files.ts";
import { isFromFork, type Pull } from "../pull.ts";
import type { InlineComment } from "./inline-comments.ts";
import { findOutdated, markThreads, reopenThreads } from "./mark-threads.ts";
import { postReview } from "./post-review.ts";
import { renderSummary, type Standing } from "./summary.ts";

/** What one run has to say. */
export type News = Readonly<{
  standing: Standing;
  comments: readonly InlineComment[];
  readWithout: (forgotten: ReadonlySet<string | null>) => ReadFiles | undefined;
}>;

/** `summary` is undefined if it could not be written. */
export type Published = Readonly<{ standing: Standing; summary?: Comment | undefined }>;

/** Posts the review, then the summary, then what is fixed. A step that GitHub refuses does not stop the next. */
export async function publish(
  conversation: Conversation,
  pull: Pull,
  history: History,
  news: News,
): Promise<Published> {
  const problems = [...news.standing.problems];
  const noting =
    (what: string) =>
    (error: unknown): undefined => {
      if (!(error instanceof GitHubError)) throw error;
      problems.push(describeProblem(what, error, pull));
    };

  const posted = await postReview(conversation, pull.head.sha, news.comments).catch(
    noting("The inline comments could not be posted, so their findings are in the summary."),
  );
  const threadOf = threadsById([...history.threads, ...(posted ?? [])]);
  const links = new Map(
    [...threadOf].flatMap(([id, { comment }]) => (comment.html_url ? [[id, comment.html_url]] : [])),
  );
  const outdated = findOutdated(history.threads, news.standing.findings);
  const stuck = await reopenThreads(conversation, outdated);
  const findings = news.standing.findings.map((finding) =>
    stuck.has(finding.id) ? { ...finding, isStillResolved: true } : finding,
  );
  const standing = (): Standing => ({ ...news.standing, findings, links, problems: unique(problems) });

  const marker = summaryMarker(news.standing.story, findings, news.readWithout);
  const body = renderSummary(conversation.github.dialect, standing(), marker);
  const summary = await writeSummary(conversation, history.summary, body).catch(
    noting("The summary could not be posted."),
  );
  if (summary) await markThreads(conversation, outdated).catch(noting("Fixed findings could not be marked."));
  return { standing: standing(), summary };
}

function describeProblem(what: string, error: GitHubError, pull: Pull): string {
  if (error.kind !== "permission") return `${what} ${error.message}`;
  const isReadOnly = isFromFork(pull) || pull.user?.login === "dependabot[bot]";
  const advice = "Add `pull-requests: write` under `permissions:` in the workflow, or give the token that access.";
  return isReadOnly
    ? "The token cannot post to this pull request. A run for a fork or for Dependabot lacks `pull-requests: write`, unless its event is `pull_request_target`."
    : `The token cannot post to this pull request. ${advice}`;
}

async function writeSummary(conversation: Conversation, old: Comment | undefined, body: string): Promise<Comment> {
  const { github, number } = conversation;
  if (old && isDeepStrictEqual(readMarker("summary", old.body), readMarker("summary", body))) return old;
  if (old)
    return github.update("pull-requests", "PATCH /repos/{owner}/{repo}/issues/comments/{id}", { id: old.id, body });
  const route = "POST /repos/{owner}/{repo}/issues/{number}/comments";
  return github.create("pull-requests", route, { number, body }, () => findSummary(conversation));
}
