import { askAboutFinding } from "../../../flows/local/ask.ts";
import { formatCost, formatDuration } from "../../../render/figures.ts";
import { printableLine, withoutLogCommands } from "../../../render/log-text.ts";
import { hang, joinBlocks, prose } from "../../../render/terminal/layout.ts";
import { paint, screenOf } from "../../../render/terminal/screen.ts";
import { askSeating } from "../terminal/ask-seating.ts";
import { tellLine } from "../terminal/lines.ts";
import { isInteractive, writeResult } from "../terminal/output.ts";

/** Prints the answer. A withdrawn finding is not dismissed: that stays the user's decision. */
export async function runAsk(
  id: string,
  question: string,
  given: object,
  typed?: AsyncIterable<string>,
): Promise<"answered" | "failed"> {
  const { finding, reviewer, usage, notices, ...answer } = await askAboutFinding({
    ...{ cwd: process.cwd(), env: process.env, id, question, given },
    confirm: isInteractive() ? (proposal) => askSeating(proposal, typed) : undefined,
    onProgress: (event) => event.type === "call-started" && tellLine(`Asking ${event.reviewer}…`),
  });
  for (const notice of notices) tellLine(`Note: ${notice}`);
  if ("failure" in answer) {
    tellLine(`${reviewer} gave no answer: ${answer.failure.reason}`);
    return "failed";
  }
  const screen = screenOf(process.stdout, process.env);
  const { outcome, text } = answer.reply;
  const verdict = {
    stands: "The finding stands.",
    withdrawn: `${reviewer} withdraws the finding. To close it: quorum dismiss ${finding.id}`,
    "no-answer": `${reviewer} saw no question in that. The finding stands.`,
  }[outcome];
  const cost = usage?.costUsd ? `, for ${formatCost(usage.costUsd)}` : "";
  const figures = usage?.calls ? `Answered in ${formatDuration(usage.ms)}${cost}.` : "";
  const last = `${paint(screen, "bold", printableLine(verdict))} ${paint(screen, "dim", figures)}`;
  await writeResult(
    withoutLogCommands(joinBlocks([text ? hang(screen, "", prose(screen, text)) : [], hang(screen, "", last)])),
  );
  return "answered";
}
