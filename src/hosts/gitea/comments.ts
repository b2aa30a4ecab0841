import pLimit from "p-limit";
import { type Comment, type Draft, HostError, type PullRequest, type Thread } from "../host.ts";
import { findOwn } from "../marker.ts";
import type { Gitea } from "./client.ts";
import {
  type Account,
  asReplyTo,
  commentOf,
  isJobAccount,
  type LineComment,
  type Listed,
  nameOf,
  sortIntoThreads,
} from "./threads.ts";

type Review = Readonly<{
  id: number;
  state: string;
  commit_id: string;
  comments_count?: number;
  user?: Account | null;
}>;
type Said = Readonly<{ comments: Comment[]; threads: Thread[]; isAccountShared: boolean }>;
type Comments = Pick<PullRequest, "post" | "comment" | "reply" | "edit" | "resolve" | "thumbsDown"> &
  Readonly<{ read: () => Promise<Said> }>;

const READS_AT_ONCE = 4;

/** Gitea takes no ranges. It shows a few lines above the commented one, so the last line shows the most. */
const reviewCommentOf = ({ anchor: { path, side, last }, body }: Draft): object => ({
  path,
  body,
  [side === "old" ? "old_position" : "new_position"]: last,
});

/** The comments of one pull request. */
export function connectComments(gitea: Gitea, number: number, head: string): Comments {
  const [REVIEWS, COMMENTS] = [`pulls/${number}/reviews`, `issues/${number}/comments`];
  let account: Account | undefined;
  let login: string | undefined;
  /** The comments that were made on this head, whose line numbers therefore still hold. */
  let current: readonly LineComment[] = [];

  const commentsOf = async ({ id, comments_count }: Review): Promise<LineComment[]> =>
    comments_count === 0 ? [] : gitea.list(`${REVIEWS}/${id}/comments`);

  async function read(): Promise<Said> {
    account ??= await gitea.read<Account>("/user");
    login = account.login;
    const [all, others] = await Promise.all([gitea.listPages<Review>(REVIEWS), gitea.list<Listed>(COMMENTS)]);
    // Nobody else sees a pending review.
    const reviews = all.filter(({ state }) => state !== "PENDING");
    const onLines = await pLimit(READS_AT_ONCE).map(reviews, commentsOf);
    current = onLines.filter((_, at) => reviews[at]?.commit_id === head).flat();
    const places = new Map(
      onLines
        .flat()
        .map((each) => [each.id, { path: each.path, line: (current.includes(each) && each.position) || undefined }]),
    );
    const { comments, threads } = sortIntoThreads(onLines.flat(), others, login);
    const placed = threads.map((thread) => ({ ...thread, place: places.get(thread.id) }));
    return { comments, threads: placed, isAccountShared: isJobAccount(account) };
  }

  /** A new review takes in the account's pending one: what a broken run left, or a person's unsent comments. */
  async function clearPending(): Promise<void> {
    const reviews = await gitea.listPages<Review>(REVIEWS);
    const pending = reviews.find(({ state, user }) => state === "PENDING" && user?.login === login);
    if (!pending) return;
    if ((await commentsOf(pending)).some(({ body }) => !body.startsWith("<!-- quorum:"))) {
      const problem = `${login} has a pending review here, which Gitea would publish along with Quorum's.`;
      throw new HostError("refused", problem, "Submit or delete it.");
    }
    await gitea.update("DELETE", `${REVIEWS}/${pending.id}`);
  }

  async function submit(body: string, comments: readonly object[], find: () => Promise<unknown>): Promise<void> {
    await clearPending();
    const review = { commit_id: head, event: "COMMENT", body, comments };
    await gitea.create(REVIEWS, review, async () => (await find()) ?? clearPending());
  }

  async function create(body: string, find: () => Promise<Comment | undefined>): Promise<Comment> {
    const created = await gitea.create<Listed | Comment>(COMMENTS, { body }, find);
    return "isOwn" in created ? created : commentOf(created, login);
  }

  return {
    read,
    async post(drafts, note) {
      const find = (): Promise<Thread[]> =>
        read().then(({ threads }) => drafts.flatMap((draft) => findOwn(threads, draft.body) ?? []));
      await submit(note, drafts.map(reviewCommentOf), async () => (await find())[0]);
      return find().catch(() => []);
    },
    comment: (body) => create(body, async () => findOwn((await read()).comments, body)),
    async reply(thread, body) {
      const find = async (): Promise<Comment | undefined> =>
        findOwn((await read()).threads.find(({ id }) => id === thread.id)?.replies ?? [], body);
      const first = current.find(({ id }) => id === thread.id);
      // After a push, a comment on the thread's line could stand beside other code.
      if (!first) return create(asReplyTo(thread, body), find);
      const { path, position, original_position } = first;
      const comment = { path, new_position: position, old_position: original_position, body: asReplyTo(thread, body) };
      await submit("", [comment], find);
      const posted = await find();
      if (posted) return posted;
      throw new HostError("unsure", "Gitea took a reply, but does not list it.", "Run it again later.");
    },
    edit: ({ id }, body) => gitea.update("PATCH", `issues/comments/${id}`, { body }),
    // Gitea before 1.26 has no such route.
    resolve: ({ id }, isResolved) =>
      gitea.update("POST", `pulls/comments/${id}/${isResolved ? "resolve" : "unresolve"}`).then(
        () => true,
        () => false,
      ),
    thumbsDown: ({ id }) =>
      gitea.list<{ content: string; user?: Account | null }>(`issues/comments/${id}/reactions`).then(
        (listed) => listed.filter(({ content }) => content === "-1").map(({ user }) => nameOf(user)),
        () => [],
      ),
  };
}
