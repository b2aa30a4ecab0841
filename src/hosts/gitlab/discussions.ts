import { resolves } from "../../base/errors.ts";
import { type Comment, type Draft, HostError, type PullRequest, type Thread } from "../host.ts";
import { findOwn } from "../marker.ts";
import type { GitLab } from "./client.ts";
import { escapeNote } from "./dialect.ts";
import type { Account, Members } from "./members.ts";
import { type DiffRefs, positionOf } from "./position.ts";

type Note = Readonly<{
  id: number;
  type?: string | null;
  body: string;
  author?: Account | null;
  created_at?: string;
  position?: Readonly<{ new_path?: string; new_line?: number | null }> | null;
  /** Written by GitLab itself, such as "changed this line in version 2 of the diff". */
  system?: boolean;
  internal?: boolean;
  resolved?: boolean;
  resolved_by?: Account | null;
  resolved_at?: string | null;
}>;
type Discussion = Readonly<{ id: string; notes: readonly Note[] }>;
type Award = Readonly<{ name: string; user?: Account | null }>;
type Said = Readonly<{ comments: Comment[]; threads: Thread[] }>;

type Discussions = Pick<PullRequest, "comment" | "reply" | "edit" | "resolve" | "thumbsDown"> &
  Readonly<{
    read: () => Promise<Said>;
    post: (drafts: readonly Draft[], refs: DiffRefs) => Promise<(Thread | HostError)[]>;
  }>;

/** The accounts of access tokens, service accounts, and GitLab's own. A note does not say that its author is a bot. */
const BOT = /^((project|group)_\d+_bot|service_account_|GitLabDuo$|GitLab-.*-Bot$)/i;
const SAME_MOMENT_MS = 10_000;

/**
 * A project can have a push resolve the threads whose lines it changes. That is nobody's verdict on a finding, but the
 * API shows it as the pusher's. Only the note that GitLab adds in the same moment tells it apart.
 */
function isResolvedByPerson(first: Note, notes: readonly Note[]): boolean {
  const isOfPush = ({ system, created_at }: Note): boolean =>
    system === true && Math.abs(Date.parse(created_at ?? "") - Date.parse(first.resolved_at ?? "")) < SAME_MOMENT_MS;
  return (
    Boolean(first.resolved && first.resolved_by) && !notes.some((note) => note.resolved === false || isOfPush(note))
  );
}

function asRefusal(error: unknown): HostError {
  if (error instanceof HostError) return error;
  throw error;
}

/** A note that was just deleted has no reactions, and the review goes on. An outage must not pass for none. */
function noneIfRefused(error: unknown): [] {
  if (["refused", "permission"].includes(asRefusal(error).code)) return [];
  throw error;
}

/** The notes of the merge request at the API's `path` and the web's `url`. Every body is escaped here, whoever wrote it. */
export function connectDiscussions(gitlab: GitLab, { nameOf }: Members, path: string, url: string): Discussions {
  let account: Account | undefined;
  const discussionIds = new Map<number, string>();

  function commentOf({ id, body, author }: Note): Comment {
    const isOwn = account !== undefined && author?.id === account.id;
    return {
      id,
      body,
      author: nameOf(author),
      isOwn,
      isBot: BOT.test(author?.username ?? ""),
      url: `${url}#note_${id}`,
    };
  }
  // An answer to an internal note would be public.
  const commentsOf = (notes: readonly Note[]): Comment[] =>
    notes.filter(({ system, internal }) => !system && !internal).map(commentOf);
  function threadOf({ id, notes }: Discussion): Thread | undefined {
    const [first, ...rest] = notes;
    if (!first || (first.type !== "DiffNote" && !first.position) || first.system || first.internal) return undefined;
    discussionIds.set(first.id, id);
    const isResolved = isResolvedByPerson(first, notes);
    const resolvedBy = isResolved ? nameOf(first.resolved_by) : undefined;
    const { new_path: path, new_line: line } = first.position ?? {};
    const place = path ? { path, line: line ?? undefined } : undefined;
    return { ...commentOf(first), replies: commentsOf(rest), place, isResolved, resolvedBy };
  }
  async function read(): Promise<Said> {
    account ??= await gitlab.read<Account>("/user");
    const said: Said = { comments: [], threads: [] };
    for (const discussion of await gitlab.list<Discussion>(`${path}/discussions`)) {
      const thread = threadOf(discussion);
      if (thread) said.threads.push(thread);
      else said.comments.push(...commentsOf(discussion.notes));
    }
    said.comments.sort((a, b) => a.id - b.id);
    return said;
  }
  async function addNote(route: string, text: string, among: (said: Said) => readonly Comment[]): Promise<Comment> {
    const body = escapeNote(text);
    const created = await gitlab.create<Note | Comment>(route, { body }, async () =>
      findOwn(among(await read()), body),
    );
    return "isOwn" in created ? created : commentOf(created);
  }
  async function startThread({ anchor, body: text }: Draft, refs: DiffRefs): Promise<Thread | undefined> {
    const body = escapeNote(text);
    const find = async (): Promise<Thread | undefined> => findOwn((await read()).threads, body);
    const fields = { body, position: positionOf(anchor, refs) };
    const created = await gitlab.create<Discussion | Thread>(`${path}/discussions`, fields, find);
    return "isOwn" in created ? created : threadOf(created);
  }
  const pathOf = ({ id }: Thread): string => `${path}/discussions/${discussionIds.get(id)}`;

  return {
    read,
    // One by one, and not as a review: publishing that would also send the drafts that the token's owner has pending.
    async post(drafts, refs) {
      const results: (Thread | HostError)[] = [];
      for (const draft of drafts) {
        const result = await startThread(draft, refs).catch(asRefusal);
        if (result) results.push(result);
        if (result instanceof HostError && result.code !== "refused") break;
      }
      return results;
    },
    comment: (body) => addNote(`${path}/notes`, body, ({ comments }) => comments),
    reply: (thread, body) =>
      addNote(
        `${pathOf(thread)}/notes`,
        body,
        ({ threads }) => threads.find(({ id }) => id === thread.id)?.replies ?? [],
      ),
    edit: (note, body) =>
      gitlab.update("PUT", `${"replies" in note ? pathOf(note) : path}/notes/${note.id}`, { body: escapeNote(body) }),
    resolve: (thread, resolved) => resolves(gitlab.update("PUT", pathOf(thread), { resolved })),
    async thumbsDown({ id }) {
      const awards = await gitlab.list<Award>(`${path}/notes/${id}/award_emoji`).catch(noneIfRefused);
      return awards.filter(({ name }) => /^thumbsdown(_tone\d)?$/.test(name)).map(({ user }) => nameOf(user));
    },
  };
}
