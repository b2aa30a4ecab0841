import type { Comment, Thread } from "../host.ts";
import { readMarker } from "../marker.ts";

export type Account = Readonly<{ id: number; login: string }>;
export type Listed = Readonly<{ id: number; body: string; user?: Account | null; html_url?: string }>;

/** `position` is its line in the new version, and `original_position` in the old one. The other is 0. */
export type LineComment = Listed &
  Readonly<{
    pull_request_review_id: number;
    path: string;
    position: number;
    original_position: number;
    resolver?: Account | null;
  }>;

/** The id that Gitea gives for a deleted account. Not every negative id is one: the account of CI jobs has -2. */
const GHOST = -1;

export const nameOf = (user: Account | null | undefined): string | undefined =>
  user?.id === GHOST ? undefined : user?.login;

/** Every job of the repository posts under this account, a fork's too. */
export const isJobAccount = (user: Account | null | undefined): boolean => (user?.id ?? 0) < GHOST;

export function commentOf({ id, body, user, html_url }: Listed, login: string | undefined): Comment {
  const author = nameOf(user);
  const isBot = isJobAccount(user);
  return { id, body, author, isOwn: login !== undefined && author === login, isBot, url: html_url };
}

/** The API cannot add to a thread, so a reply of ours is a new comment, which ends with a link and the thread's id. */
export const asReplyTo = ({ id, url }: Thread, body: string): string =>
  `${body}\n\n<sub>In reply to [this thread](${url})</sub>\n\n<!-- quorum:in-thread ${id} -->`;

const threadAnswered = ({ isOwn, body }: Comment): number | undefined =>
  (isOwn && Number(/\n<!-- quorum:in-thread (\d+) -->\s*$/.exec(body)?.[1])) || undefined;

/**
 * Gitea keeps no threads: it shows the comments of one review on one line together. Line numbers are those of the push
 * that was reviewed, so the same number in another review may be other code.
 */
export function sortIntoThreads(
  onLines: readonly LineComment[],
  others: readonly Listed[],
  login: string | undefined,
): { comments: Comment[]; threads: Thread[] } {
  const threads = new Map<number | undefined, Thread & { replies: Comment[] }>();
  const byPlace = new Map<string, number>();
  for (const listed of onLines.toSorted((a, b) => a.id - b.id)) {
    const comment = commentOf(listed, login);
    const place = [listed.pull_request_review_id, listed.position, listed.original_position, listed.path].join();
    const isFinding = comment.isOwn && readMarker("findings", comment.body);
    const known = isFinding ? undefined : threads.get(threadAnswered(comment) ?? byPlace.get(place));
    const isResolved = Boolean(listed.resolver);
    // A deleted resolver keeps Gitea's placeholder name, as a thread resolved by no name counts as resolved by the author.
    const thread = known ?? { ...comment, replies: [], isResolved, resolvedBy: listed.resolver?.login };
    known?.replies.push(comment);
    threads.set(thread.id, thread);
    byPlace.set(place, thread.id);
  }
  const comments: Comment[] = [];
  for (const comment of others.map((listed) => commentOf(listed, login))) {
    (threads.get(threadAnswered(comment))?.replies ?? comments).push(comment);
  }
  for (const { replies } of threads.values()) replies.sort((a, b) => a.id - b.id);
  return { comments, threads: [...threads.values()] };
}
