import { QuorumError } from "../../base/errors.ts";
import type { Comment, Host, PullRequest } from "../../hosts/host.ts";
import type { Lesson } from "../../review/learn/rule-file.ts";
import { hasWriteAccess } from "../pull-request/access.ts";
import { isByPerson, isCourtesy, parseCommand, splitId } from "../pull-request/conversation/messages.ts";
import { readHistory, threadsById } from "../pull-request/memory/history.ts";

/** The user's token is seldom the one that CI posts with. So a marker counts from any account that the team controls. */
async function readAsQuorum(host: Host, pull: PullRequest): ReturnType<PullRequest["read"]> {
  async function claim<Each extends Comment>(comment: Each): Promise<Each> {
    if (comment.isOwn || !comment.body.startsWith("<!-- quorum:")) return comment;
    const isOwn = (comment.isBot && host.vetsBots) || (await hasWriteAccess(pull, comment.author)) === true;
    return { ...comment, isOwn };
  }
  const said = await pull.read();
  const threads = said.threads.map(async (thread) => ({
    ...(await claim(thread)),
    replies: await Promise.all(thread.replies.map(claim)),
  }));
  return { ...said, comments: await Promise.all(said.comments.map(claim)), threads: await Promise.all(threads) };
}

/** A comment less its command, and less what it quotes, which may be a stranger's. */
function ownWords({ body }: Comment): string {
  const command = parseCommand(body);
  const text = command ? splitId(command.argument).rest : body.replace(/^\s*(?:👎|:-1:|:thumbsdown:)/u, "");
  return text.replace(/^ *>.*/gm, "").trim();
}

/** The dismissed findings of a pull request, with what people with write access said of each. Others' words are left out. */
export async function lessonsOfPull(host: Host, pull: PullRequest): Promise<Lesson[]> {
  const said = await readAsQuorum(host, pull);
  const { findings, threads, blocked } = await readHistory({ ...pull, read: async () => said });
  if (blocked?.code === "unreadable") throw new QuorumError("Its reactions cannot be read.", "Try again later.");
  const threadOf = threadsById(threads);
  const lessons: Lesson[] = [];
  for (const finding of findings) {
    if (finding.state !== "dismissed" || finding.support === "checked" || finding.isTeamDismissed) continue;
    const about = [
      ...(threadOf.get(finding.id)?.replies ?? []),
      ...said.comments.filter(({ body }) => body.includes(finding.id)),
    ];
    const reasons: string[] = [];
    for (const comment of about.filter((comment) => isByPerson(comment) && !isCourtesy(ownWords(comment))))
      if (await hasWriteAccess(pull, comment.author)) reasons.push(ownWords(comment));
    lessons.push({ finding, file: finding.file, reason: reasons.join("\n") });
  }
  return lessons;
}
