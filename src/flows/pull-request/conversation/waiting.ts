import type { Comment, PullRequest, Thread } from "../../../hosts/host.ts";
import type { Message } from "../../../review/answer/answer.ts";
import { isOpen } from "../../tracking/tracked.ts";
import { hasWriteAccess } from "../access.ts";
import type { History } from "../memory/history.ts";
import { type Command, isByPerson, isCourtesy, parseCommand, readAnswerMarker } from "./messages.ts";

/** Something that a person with write access wrote, and that no run has handled. */
export type Waiting = Readonly<{
  /** Undefined for a plain reply to a finding. */
  command: Command | undefined;
  comment: Comment;
  thread: Thread | undefined;
  /** The findings that the thread is about, by id. */
  findingIds: readonly string[];
  /** The keys of this comment, and of the earlier replies that one answer settles with it. */
  keys: readonly string[];
}>;

/** A host may number the comments of threads apart from the others. */
const keyOf = ({ id }: Comment, thread: Thread | undefined): string => `${thread ? "t" : "c"}${id}`;

/** The keys of the comments that were answered, or that needed no answer. */
export function handledIn({ memory, said }: History): Set<string> {
  const all = [...said.comments, ...said.threads.flatMap(({ replies }) => replies)];
  return new Set([...(memory?.handled ?? []), ...all.flatMap((comment) => readAnswerMarker(comment)?.to ?? [])]);
}

const isByWriter = async (pull: PullRequest, comment: Comment): Promise<boolean> =>
  isByPerson(comment) && (await hasWriteAccess(pull, comment.author)) === true;

export async function findWaiting(pull: PullRequest, history: History): Promise<Waiting[]> {
  const handled = handledIn(history);
  const openIds = new Set(history.findings.filter(isOpen).map(({ id }) => id));

  async function waitingIn(comments: readonly Comment[], thread?: Thread): Promise<Waiting[]> {
    const findingIds = history.threads.find(({ id }) => id === thread?.id)?.findings.map(({ id }) => id) ?? [];
    const takesReplies = findingIds.some((id) => openIds.has(id));
    const waiting: Waiting[] = [];
    for (const comment of comments) {
      const [key, command] = [keyOf(comment, thread), parseCommand(comment.body)];
      const isForQuorum = command || (takesReplies && !isCourtesy(comment.body));
      if (!isForQuorum || handled.has(key) || !(await isByWriter(pull, comment))) continue;
      const joinsLast = !waiting.at(-1)?.command && (!command || command.name === "ask");
      const earlier = (joinsLast && waiting.pop()?.keys) || [];
      waiting.push({ command, comment, thread, findingIds, keys: [...earlier, key] });
    }
    return waiting;
  }

  const waiting = await waitingIn(history.said.comments);
  for (const thread of history.said.threads) waiting.push(...(await waitingIn([thread, ...thread.replies], thread)));
  return waiting;
}

/** What came before a comment in its thread. Strangers and bots are left out, so that they cannot steer an answer. */
export async function messagesBefore(pull: PullRequest, { comment, thread }: Waiting): Promise<Message[]> {
  const all = thread ? [thread, ...thread.replies] : [comment];
  const messages: Message[] = [];
  for (const earlier of all.slice(0, all.indexOf(comment))) {
    const answer = readAnswerMarker(earlier);
    if (answer) messages.push({ author: undefined, text: answer.text });
    else if (await isByWriter(pull, earlier)) messages.push({ author: earlier.author, text: earlier.body });
  }
  return messages;
}
