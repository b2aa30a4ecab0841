import { groupBy } from "../../../base/collections.ts";
import type { GitHub } from "../../../hosts/github/client.ts";
import type { Authored } from "../../../hosts/github/own-account.ts";
import { readThreadStates, type ThreadState } from "../../../hosts/github/review-threads.ts";
import type { MayWrite } from "../../../hosts/github/write-access.ts";
import { applyDismissals } from "./dismissals.ts";
import { isSummary, type Memory, readCommentMarker, readMemory } from "./memory.ts";
import type { Tracked } from "./tracked.ts";

/** One pull request, as seen by the account that Quorum writes with. */
export type Conversation = Readonly<{
  github: GitHub;
  number: number;
  login: string;
  author: string | undefined;
  isFromFork: boolean;
  mayWrite: MayWrite;
}>;

export type Comment = Authored & Readonly<{ id: number; body: string; html_url?: string }>;
type ReviewComment = Comment & Readonly<{ in_reply_to_id?: number; reactions?: Readonly<{ "-1"?: number }> }>;

/** One of our inline comments. `state` is undefined where GraphQL cannot be had. */
export type Thread = Readonly<{
  comment: ReviewComment;
  findings: readonly Tracked[];
  replies: readonly Comment[];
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

const listComments = ({ github, number }: Conversation): Promise<Comment[]> =>
  github.list("pull-requests", "GET /repos/{owner}/{repo}/issues/{number}/comments", { number });

const summaryAmong = (comments: readonly Comment[], { login }: Conversation): Comment | undefined =>
  comments.find(({ user, body }) => user?.login === login && isSummary(body));

export const findSummary = async (conversation: Conversation): Promise<Comment | undefined> =>
  summaryAmong(await listComments(conversation), conversation);

export async function listThreads({ github, number, login }: Conversation): Promise<Thread[]> {
  const route = "GET /repos/{owner}/{repo}/pulls/{number}/comments";
  const comments = await github.list<ReviewComment>("pull-requests", route, { number });
  const replies = groupBy(comments, (comment) => comment.in_reply_to_id);
  return comments.flatMap((comment) => {
    const findings = comment.user?.login === login ? readCommentMarker(comment.body)?.findings : undefined;
    return findings ? { comment, findings, replies: replies.get(comment.id) ?? [] } : [];
  });
}

export const threadsById = (threads: readonly Thread[]): Map<string, Thread> =>
  new Map(threads.flatMap((thread) => thread.findings.map(({ id }) => [id, thread] as const)));

export async function readHistory(conversation: Conversation): Promise<History> {
  const [comments, listed] = await Promise.all([listComments(conversation), listThreads(conversation)]);
  const summary = summaryAmong(comments, conversation);
  const { github, number } = conversation;
  const states = listed.length > 0 ? await readThreadStates(github, number).catch(() => undefined) : new Map();
  const threads = listed.map((thread) => ({ ...thread, state: states?.get(thread.comment.id) }));
  const memory = summary && readMemory(summary.body);

  // The summary is written last, so its record of a finding is the newer one.
  const records = [...threads.flatMap((thread) => thread.findings), ...(memory?.findings ?? [])];
  const recorded = [...new Map(records.map((finding) => [finding.id, finding])).values()];
  const { findings, notices } = await applyDismissals(conversation, recorded, threadsById(threads), comments);
  if (!states) notices.push("Could not learn from GitHub's GraphQL API which threads are resolved.");
  return { summary, memory, threads, findings, notices };
}
