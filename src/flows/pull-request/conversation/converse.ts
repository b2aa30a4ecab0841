import { countOf } from "../../../base/text/text.ts";
import { HostError, type PullRequest } from "../../../hosts/host.ts";
import { totalCost } from "../../../render/figures.ts";
import { fitBody } from "../../../render/markdown/blocks.ts";
import { followTracked } from "../../tracking/reconcile.ts";
import { type History, readHistory } from "../memory/history.ts";
import { withRecap } from "../memory/memory.ts";
import { addHandled } from "../memory/recap.ts";
import { type CommandContext, type CommandResult, respondTo } from "./commands.ts";
import { answerMarker } from "./messages.ts";
import { findWaiting, handledIn, type Waiting } from "./waiting.ts";

export type Conversed = Readonly<{
  /** The pull request after the answers. */
  history: History;
  /** The keys of the comments that ask for a fresh review. They count as handled once it is posted. */
  reviewRequests: readonly string[];
  answers: number;
  problems: readonly string[];
}>;

const MOST_ANSWERS = 5;
/** These post nothing and ask no model, so they are not held back with the answers. */
const isFree = ({ command }: Waiting): boolean => command?.name === "review";

/** Handles the replies and commands that are waiting, each once. */
export async function converse(given: Omit<CommandContext, "findings">): Promise<Conversed> {
  const { pull, change, consultant } = given;
  let history = await readHistory(pull);
  const all = history.blocked ? [] : await findWaiting(pull, history);
  const followed = all.length > 0 ? await followTracked(change, history.findings, new Set()) : [];
  const context = { ...given, findings: followed.map(({ finding }) => finding) };
  const [reviewRequests, silent, problems]: [string[], string[], string[]] = [[], [], []];
  let [answers, turns, left] = [0, 0, 0];

  async function handle(waiting: Waiting): Promise<void> {
    const calls = consultant.costs.length;
    const response = await respondTo(context, waiting);
    if (response.text || consultant.costs.length > calls) turns++;
    if (response.failure) problems.push(`A comment waits for its answer. ${response.failure}`);
    else if (response.asksForReview) reviewRequests.push(...waiting.keys);
    else if (!response.text) silent.push(...waiting.keys);
    else {
      // While the model worked, another run may have answered.
      history = await readHistory(pull, history);
      const handled = handledIn(history);
      if (history.blocked?.code === "unreadable" || waiting.keys.every((key) => handled.has(key))) return;
      await post(pull, waiting, response);
      answers++;
    }
  }
  function note(error: unknown): void {
    if (!(error instanceof HostError)) throw error;
    problems.push(`An answer could not be posted. ${error.message}`);
    // The next answer would be paid for, and refused too.
    if (error.code === "permission") turns = MOST_ANSWERS;
  }

  for (const waiting of all) {
    if (turns < MOST_ANSWERS || isFree(waiting)) await handle(waiting).catch(note);
    else left++;
  }
  if (left > 0)
    problems.push(`The next run takes up ${countOf(left, "more comment")}: one run answers at most ${MOST_ANSWERS}.`);

  if (turns + silent.length > 0) {
    history = await readHistory(pull, history);
    const { summary, memory, blocked } = history;
    if (summary && memory && !blocked && silent.length + consultant.costs.length > 0) {
      const recap = { ...addHandled(memory, silent), costUsd: totalCost([memory.costUsd, ...consultant.costs]) };
      const body = withRecap(summary.body, memory, recap);
      await pull.edit(summary, body).catch(note);
      history = { ...history, summary: { ...summary, body }, memory: { ...memory, ...recap } };
    }
  }
  return { history, reviewRequests, answers, problems: [...new Set(problems)] };
}

async function post(pull: PullRequest, waiting: Waiting, { text = "", withdrawn = [] }: CommandResult): Promise<void> {
  const { comment, thread, keys, findingIds } = waiting;
  const head = [answerMarker({ to: [...keys], withdrawn: [...withdrawn] })];
  const footer = `<sub>Quorum${!thread && comment.url ? ` · in answer to [this comment](${comment.url})` : ""}</sub>`;
  const body = pull.dialect.escape(
    fitBody(pull.dialect, { head, parts: [text], tail: [footer] }, pull.dialect.bodyLimit - 1000),
  );
  if (!thread) return void (await pull.comment(body));
  await pull.reply(thread, body);
  // A resolved thread reads as a dismissal of all its findings.
  if (findingIds.length > 0 && findingIds.every((id) => withdrawn.includes(id))) await pull.resolve?.(thread, true);
}
