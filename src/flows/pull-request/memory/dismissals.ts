import { countOf } from "../../../base/text/text.ts";
import type { Comment, LimitedTrust, PullRequest, Thread, User } from "../../../hosts/host.ts";
import type { Tracked } from "../../tracking/tracked.ts";
import { hasWriteAccess } from "../access.ts";
import { isByPerson, parseCommand, readAnswerMarker, splitId } from "../conversation/messages.ts";

/** A thumbs-down that opens a comment, with the rest of its line. */
const THUMBS_DOWN = /^\s*(?:👎|:-1:|:thumbsdown:).*/u;

/** Whether the comment is `/quorum dismiss` with this id. In a finding's own thread, no id is needed. */
function commandsDismissal(comment: Comment, id: string, isInThread: boolean): boolean {
  const command = isByPerson(comment) ? parseCommand(comment.body) : undefined;
  return command?.name === "dismiss" && (splitId(command.argument).id ?? (isInThread && id)) === id;
}

/** For each try at dismissing the finding, whether it is from someone with write access. Undefined if unknown. */
async function* checkAttempts(
  pull: PullRequest,
  finding: Tracked,
  thread: Thread | undefined,
  comments: readonly Comment[],
): AsyncGenerator<boolean | undefined> {
  const { author } = pull;
  const hasAccess = (user: User): Promise<boolean | undefined> => hasWriteAccess(pull, user);

  if (thread?.isResolved && !finding.isStillResolved) {
    // Only two kinds of people can resolve a thread: those with write access, and the author.
    const resolver = thread.resolvedBy ?? author;
    yield resolver === author ? hasAccess(resolver) : true;
  }
  const answers = [
    ...(thread?.replies.filter((reply) => THUMBS_DOWN.test(reply.body) || commandsDismissal(reply, finding.id, true)) ??
      []),
    ...comments.filter(
      (comment) =>
        THUMBS_DOWN.exec(comment.body)?.[0].includes(finding.id) || commandsDismissal(comment, finding.id, false),
    ),
  ];
  for (const answer of answers) yield hasAccess(answer.author);
  for (const user of thread ? await pull.thumbsDown(thread) : []) yield hasAccess(user);
}

/** What resolved a thread under a shared account may be a fork's workflow. */
const asTrusted = (thread: Thread | undefined, limitedTrust: LimitedTrust | undefined): Thread | undefined =>
  thread && limitedTrust && thread.resolvedBy === thread.author ? { ...thread, isResolved: false } : thread;

/**
 * Gives each finding the state that people's answers call for. A dismissal turns a required check green, so it takes
 * write access. It can be taken back: unresolving the thread opens the finding again.
 * A finding that a reviewer's answer withdraws counts as dismissed, for as long as that answer is there.
 */
export async function applyDismissals(
  pull: PullRequest,
  recorded: readonly Tracked[],
  threadOf: ReadonlyMap<string, Thread>,
  { comments, threads }: Readonly<{ comments: readonly Comment[]; threads: readonly Thread[] }>,
  limitedTrust: LimitedTrust | undefined,
): Promise<{ findings: Tracked[]; notices: string[] }> {
  const [refused, unproven] = [new Set<string>(), new Set<string>()];
  const answers = limitedTrust ? [] : [...comments, ...threads.flatMap(({ replies }) => replies)];
  const withdrawn = new Set(answers.flatMap((answer) => readAnswerMarker(answer)?.withdrawn ?? []));
  async function withAnswer({ isWithdrawn: _, ...finding }: Tracked): Promise<Tracked> {
    if (withdrawn.has(finding.id)) return { ...finding, state: "dismissed", isWithdrawn: true };
    const thread = asTrusted(threadOf.get(finding.id), limitedTrust);
    for await (const counts of checkAttempts(pull, finding, thread, comments)) {
      if (counts) return { ...finding, state: "dismissed" };
      (counts === false ? refused : unproven).add(finding.id);
    }
    if (thread && thread.isResolved === undefined) return finding;
    return { ...finding, state: "open", isStillResolved: finding.isStillResolved && thread?.isResolved === true };
  }
  const findings: Tracked[] = [];
  for (const each of recorded) {
    const finding = limitedTrust ? { ...each, isTeamDismissed: undefined } : each;
    if (finding.state === "fixed" || finding.isTeamDismissed) findings.push(finding);
    else findings.push(limitedTrust === "nothing" ? { ...finding, state: "open" } : await withAnswer(finding));
  }

  const notice = (ids: ReadonlySet<string>, reason: string): string[] => {
    const count = findings.filter(({ id, state }) => state === "open" && ids.has(id)).length;
    return count > 0 ? [`The dismissal of ${countOf(count, "finding")} does not count: ${reason}`] : [];
  };
  const notices = [
    ...notice(refused, "it takes write access to the repository."),
    ...notice(unproven, `${pull.dialect.name} did not tell whether it is from someone with write access.`),
  ];
  return { findings, notices };
}
