import { countOf } from "../../../base/text.ts";
import type { GitHub } from "../../../hosts/github/client.ts";
import type { Authored } from "../../../hosts/github/own-account.ts";
import type { Comment, Conversation, Thread } from "./history.ts";
import type { Tracked } from "./tracked.ts";

/** Who gave a sign. Undefined where GitHub names nobody. */
type Login = string | undefined;

/** A thumbs-down that opens a comment, with the rest of its line. */
const THUMBS_DOWN = /^\s*(?:👎|:-1:|:thumbsdown:).*/u;

const loginOf = ({ user }: Authored): Login => user?.login;

/** GitHub may leave the totals out of a comment. */
async function listReactors(github: GitHub, { id, reactions }: Thread["comment"]): Promise<Login[]> {
  if (reactions && !reactions["-1"]) return [];
  const route = "GET /repos/{owner}/{repo}/pulls/comments/{id}/reactions";
  return github.list<Authored & { content?: string }>("pull-requests", route, { id, content: "-1" }).then(
    (listed) => listed.filter(({ content }) => content === "-1").map(loginOf),
    () => (reactions ? [undefined] : []),
  );
}

/** Whether each sign against the finding is from someone with write access. Undefined where that cannot be learnt. */
async function* weighSigns(
  conversation: Conversation,
  finding: Tracked,
  thread: Thread | undefined,
  comments: readonly Comment[],
): AsyncGenerator<boolean | undefined> {
  const { github, author, isFromFork, mayWrite } = conversation;
  // If GitHub does not tell, a branch in the repository itself speaks for its author.
  const weigh = async (login: Login): Promise<boolean | undefined> =>
    login === undefined ? undefined : ((await mayWrite(login)) ?? ((login === author && !isFromFork) || undefined));

  if (thread?.state?.isResolved && !finding.isStillResolved) {
    // GitHub lets only two kinds of people resolve a thread: those with write access, and the author.
    const resolver = thread.state.resolvedBy ?? author;
    yield resolver === author ? weigh(resolver) : true;
  }
  const answers = [
    ...(thread?.replies.filter(({ body }) => THUMBS_DOWN.test(body)) ?? []),
    ...comments.filter(({ body }) => THUMBS_DOWN.exec(body)?.[0].includes(finding.id)),
  ];
  for (const answer of answers) yield weigh(loginOf(answer));
  for (const login of thread ? await listReactors(github, thread.comment) : []) yield weigh(login);
}

/**
 * Gives each finding the state that people's answers call for. A dismissal turns a required check green, so it takes
 * write access. It lasts as long as its sign: unresolving the thread opens the finding again.
 */
export async function applyDismissals(
  conversation: Conversation,
  recorded: readonly Tracked[],
  threadOf: ReadonlyMap<string, Thread>,
  comments: readonly Comment[],
): Promise<{ findings: Tracked[]; notices: string[] }> {
  const [refused, unproven] = [new Set<string>(), new Set<string>()];
  async function withAnswer(finding: Tracked): Promise<Tracked> {
    const thread = threadOf.get(finding.id);
    for await (const counts of weighSigns(conversation, finding, thread, comments)) {
      if (counts) return { ...finding, state: "dismissed" };
      (counts === false ? refused : unproven).add(finding.id);
    }
    if (thread && !thread.state) return finding;
    return {
      ...finding,
      state: "open",
      isStillResolved: finding.isStillResolved && Boolean(thread?.state?.isResolved),
    };
  }
  const findings: Tracked[] = [];
  for (const finding of recorded) findings.push(finding.state === "fixed" ? finding : await withAnswer(finding));

  const notice = (ids: ReadonlySet<string>, reason: string): string[] => {
    const count = findings.filter(({ id, state }) => state === "open" && ids.has(id)).length;
    return count > 0 ? [`The dismissal of ${countOf(count, "finding")} does not count: ${reason}`] : [];
  };
  const notices = [
    ...notice(refused, "it takes write access to the repository."),
    ...notice(unproven, "GitHub did not tell whether it is from someone with write access."),
  ];
  return { findings, notices };
}
