import { groupBy } from "../../base/collections.ts";
import { type Comment, type Draft, HostError, type PullRequest, type Thread } from "../host.ts";
import { findOwn } from "../marker.ts";
import type { GitHub } from "./client.ts";
import { findOwnLogin } from "./own-account.ts";
import { readThreadStates, setResolved, type ThreadState } from "./review-threads.ts";

type Authored = Readonly<{ user: Readonly<{ login: string; type?: string }> | null }>;
type Listed = Authored &
  Readonly<{
    id: number;
    body: string;
    html_url?: string;
    path?: string;
    line?: number | null;
    side?: string;
    in_reply_to_id?: number;
    reactions?: { "-1"?: number };
  }>;

type Comments = Pick<PullRequest, "post" | "comment" | "reply" | "edit" | "resolve" | "thumbsDown"> &
  Readonly<{ read: () => Promise<{ comments: Comment[]; threads: Thread[]; notices: string[] }> }>;

const [ISSUES, PULLS] = ["/repos/{owner}/{repo}/issues", "/repos/{owner}/{repo}/pulls"];
const SCOPE = "pull-requests";

function reviewCommentOf({ anchor: { path, side: version, first, last }, body }: Draft): object {
  const side = version === "old" ? "LEFT" : "RIGHT";
  return { path, body, side, line: last, ...(first < last && { start_line: first, start_side: side }) };
}

/** The comments of one pull request. `advice` is for a token that may not write. */
export function connectComments(github: GitHub, number: number, head: string, advice: string): Comments {
  let login: string | undefined;
  let states: ReadonlyMap<number | undefined, ThreadState> | undefined;
  const thumbsDownTotals = new Map<number, number>();

  function commentOf({ id, body, user, html_url, reactions }: Listed): Comment {
    if (reactions) thumbsDownTotals.set(id, reactions["-1"] ?? 0);
    const author = user?.login;
    const isBot = user?.type === "Bot" || Boolean(author?.endsWith("[bot]"));
    return { id, body, author, isOwn: login !== undefined && author === login, isBot, url: html_url };
  }
  const listComments = async (): Promise<Comment[]> =>
    (await github.list<Listed>(SCOPE, `GET ${ISSUES}/{number}/comments`, { number })).map(commentOf);
  async function listThreads(): Promise<Thread[]> {
    const listed = await github.list<Listed>(SCOPE, `GET ${PULLS}/{number}/comments`, { number });
    const replies = groupBy(listed, (comment) => comment.in_reply_to_id ?? undefined);
    const repliesTo = (id: number): Comment[] => replies.get(id)?.map(commentOf) ?? [];
    return (replies.get(undefined) ?? []).map((first) => ({
      ...commentOf(first),
      replies: repliesTo(first.id),
      place: first.path ? { path: first.path, line: (first.side !== "LEFT" && first.line) || undefined } : undefined,
    }));
  }
  function explain(error: HostError): never {
    if (error.code !== "permission") throw error;
    throw new HostError(error.code, "The token cannot post to this pull request.", advice);
  }

  return {
    async read() {
      login ??= await findOwnLogin(github);
      const [comments, listed] = await Promise.all([listComments(), listThreads()]);
      const hasFindings = listed.some(({ isOwn, body }) => isOwn || body?.startsWith("<!-- quorum:"));
      states = hasFindings ? await readThreadStates(github, number).catch(() => undefined) : new Map();
      const threads = listed.map((thread) => ({ ...states?.get(thread.id), ...thread }));
      const notices = states ? [] : ["Could not learn from GitHub's GraphQL API which threads are resolved."];
      return { comments, threads, notices };
    },
    // All drafts go into one review, which GitHub takes or refuses as a whole.
    async post(drafts, body) {
      const find = (): Promise<Thread[]> =>
        listThreads().then((threads) => drafts.flatMap((draft) => findOwn(threads, draft.body) ?? []));
      const review = { number, commit_id: head, event: "COMMENT", body, comments: drafts.map(reviewCommentOf) };
      await github
        .create(SCOPE, `POST ${PULLS}/{number}/reviews`, review, async () => (await find())[0])
        .catch(explain);
      return find().catch(() => []);
    },
    async comment(body) {
      const find = async (): Promise<Comment | undefined> => findOwn(await listComments(), body);
      const route = `POST ${ISSUES}/{number}/comments`;
      const created = await github.create<Listed | Comment>(SCOPE, route, { number, body }, find).catch(explain);
      return "isOwn" in created ? created : commentOf(created);
    },
    async reply({ id }, body) {
      const find = async (): Promise<Comment | undefined> =>
        findOwn((await listThreads()).find((thread) => thread.id === id)?.replies ?? [], body);
      const route = `POST ${PULLS}/{number}/comments/{id}/replies`;
      const created = await github.create<Listed | Comment>(SCOPE, route, { number, id, body }, find).catch(explain);
      return "isOwn" in created ? created : commentOf(created);
    },
    edit: (comment, body) =>
      github
        .update(SCOPE, `PATCH ${"replies" in comment ? PULLS : ISSUES}/comments/{id}`, { id: comment.id, body })
        .catch(explain),
    async resolve({ id }, isResolved) {
      const nodeId = states?.get(id)?.nodeId;
      return nodeId !== undefined && setResolved(github, nodeId, isResolved);
    },
    async thumbsDown({ id }) {
      // GitHub may leave the totals out of a comment.
      const total = thumbsDownTotals.get(id);
      if (total === 0) return [];
      const route = `GET ${PULLS}/comments/{id}/reactions`;
      return github.list<Authored & { content?: string }>(SCOPE, route, { id, content: "-1" }).then(
        (listed) => listed.filter(({ content }) => content === "-1").map(({ user }) => user?.login),
        () => (total ? [undefined] : []),
      );
    },
  };
}
