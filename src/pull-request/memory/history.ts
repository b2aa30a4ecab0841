import type { GitHub } from "../../github/client.ts";
import type { Authored } from "../../github/own-account.ts";
import { readThreadStates, type ThreadState } from "../../github/review-threads.ts";
import { isSummary, type Memory, readCommentMarker, readMemory } from "./memory.ts";
import type { Tracked } from "./tracked.ts";

/** One pull request, as seen by the account that Quorum writes with. */
export type Conversation = Readonly<{ github: GitHub; number: number; login: string }>;

export type Comment = Authored & Readonly<{ id: number; body: string; html_url?: string }>;
type ReviewComment = Comment & Readonly<{ in_reply_to_id?: number; reactions?: Readonly<{ "-1"?: number }> }>;

/** One of our inline comments. `state` is undefined where GraphQL cannot be had. */
export type Thread = Readonly<{
  comment: Comment;
  findings: readonly Tracked[];
  hasThumbsDown: boolean;
  state?: ThreadState | undefined;
}>;

/** What was said so far, and how people answered. */
export type History = Readonly<{
  summary?: Comment | undefined;
  memory?: Memory | undefined;
  threads: readonly Thread[];
  findings: readonly Tracked[];
  notices: readonly string[];
}>;

export const NO_HISTORY: History = { threads: [], findings: [], notices: [] };

const THUMBS_DOWN = /^\s*(👎|:-1:|:thumbsdown:)/u;

export async function findSummary({ github, number, login }: Conversation): Promise<Comment | undefined> {
  const isOurs = ({ user, body }: Comment): boolean => user?.login === login && isSummary(body);
  const route = "GET /repos/{owner}/{repo}/issues/{number}/comments";
  return (await github.list("pull-requests", route, { number }, isOurs)).find(isOurs);
}

/** GitHub may leave the totals out of a comment. */
async function hasThumbsDownReaction(github: GitHub, { id, reactions }: ReviewComment): Promise<boolean> {
  if (reactions) return Boolean(reactions["-1"]);
  const route = "GET /repos/{owner}/{repo}/pulls/comments/{id}/reactions";
  const listed = await github.list<{ content?: string }>("pull-requests", route, { id }).catch(() => []);
  return listed.some(({ content }) => content === "-1");
}

export async function listThreads({ github, number, login }: Conversation): Promise<Thread[]> {
  const route = "GET /repos/{owner}/{repo}/pulls/{number}/comments";
  const comments = await github.list<ReviewComment>("pull-requests", route, { number });
  const answered = new Set(comments.filter(({ body }) => THUMBS_DOWN.test(body)).map((reply) => reply.in_reply_to_id));
  const threads: Thread[] = [];
  for (const comment of comments) {
    const findings = comment.user?.login === login ? readCommentMarker(comment.body)?.findings : undefined;
    if (!findings) continue;
    const hasThumbsDown = answered.has(comment.id) || (await hasThumbsDownReaction(github, comment));
    threads.push({ comment, findings, hasThumbsDown });
  }
  return threads;
}

export const threadsById = (threads: readonly Thread[]): Map<string, Thread> =>
  new Map(threads.flatMap((thread) => thread.findings.map(({ id }) => [id, thread] as const)));

export async function readHistory(conversation: Conversation): Promise<History> {
  const [summary, listed] = await Promise.all([findSummary(conversation), listThreads(conversation)]);
  const { github, number } = conversation;
  const states = listed.length > 0 ? await readThreadStates(github, number).catch(() => undefined) : new Map();
  const threads = listed.map((thread) => ({ ...thread, state: states?.get(thread.comment.id) }));
  const memory = summary && readMemory(summary.body);

  // The summary is written last, so its record of a finding is the newer one.
  const records = [...threads.flatMap((thread) => thread.findings), ...(memory?.findings ?? [])];
  const threadOf = threadsById(threads);
  const findings = [...new Map(records.map((finding) => [finding.id, finding])).values()];
  return {
    summary,
    memory,
    threads,
    findings: findings.map((finding) => withAnswer(finding, threadOf.get(finding.id))),
    notices: states ? [] : ["Could not learn from GitHub's GraphQL API which threads are resolved."],
  };
}

/** A dismissal lasts as long as its sign: unresolving the thread opens the finding again. */
function withAnswer(finding: Tracked, thread: Thread | undefined): Tracked {
  if (!thread || finding.state === "fixed") return finding;
  if (thread.hasThumbsDown) return { ...finding, state: "dismissed" };
  if (!thread.state) return finding;
  if (!thread.state.isResolved) return { ...finding, state: "open", isStillResolved: false };
  return { ...finding, state: finding.isStillResolved ? "open" : "dismissed" };
}
