import { QuorumError } from "../../base/errors.ts";
import { followFindings } from "../../finding/identity/follow.ts";
import type { ProgressListener } from "../../finding/progress.ts";
import { votersOf } from "../../finding/report.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import { openRepository } from "../../git/repository.ts";
import { answerQuestion, type Message } from "../../review/answer/answer.ts";
import { withLastChange } from "./last-change.ts";
import type { LocalReview } from "./request.ts";
import { findInReview, loadLastReview, type SavedFinding, updateFindings } from "./store/last-review.ts";

type Question = Omit<LocalReview, "choice"> & Readonly<{ id: string; question: string; onProgress?: ProgressListener }>;

export type Answered = Awaited<ReturnType<typeof answerQuestion>> &
  Readonly<{ finding: SavedFinding; reviewer: string }>;

/** Puts a question to the reviewer of a finding of the last review. It also sees what was asked and answered before. */
export async function askAboutFinding({ id, question, onProgress, ...local }: Question): Promise<Answered> {
  if (!question.trim())
    throw new QuorumError("The question is empty.", `Try \`quorum ask ${id} "Why is this wrong?"\`.`);
  const repo = await openRepository(local.cwd, local.env);
  const review = await loadLastReview(repo);
  const [finding] = findInReview(review, [id]) as [SavedFinding];
  return withLastChange(local, repo, review, async ({ change, config, seats }) => {
    const seat = seats.find(({ name }) => votersOf(finding).includes(name)) ?? seats[0];
    if (!seat)
      throw new QuorumError("An answer needs a model, and none is seated.", "`quorum doctor` says how to add one.");
    const [placed] = await followFindings(codeAfter(change), [finding]);
    const messages: Message[] = [...(finding.conversation ?? []), { author: "user", text: question }];
    const answer = await answerQuestion({ change, config, seat, onProgress }, { finding: placed?.finding, messages });
    if ("reply" in answer && answer.reply.text) {
      const conversation = [...messages, { author: undefined, text: answer.reply.text }];
      // The answer may have cost money, so a folder that cannot be written must not lose it.
      await updateFindings(repo, [{ ...finding, conversation }]).catch(() => {});
    }
    return { ...answer, finding, reviewer: seat.name };
  });
}
