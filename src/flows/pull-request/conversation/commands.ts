import type { Change } from "../../../git/change/change.ts";
import type { PullRequest } from "../../../hosts/host.ts";
import { bullets, paragraphs } from "../../../render/markdown/blocks.ts";
import { titleMarkdown } from "../../../render/markdown/finding.ts";
import { markdownCode, markdownProse } from "../../../render/markdown/text.ts";
import { answerQuestion } from "../../../review/answer/answer.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import { isOpen, type Tracked } from "../../tracking/tracked.ts";
import type { Consultant } from "../reviewers.ts";
import { splitId } from "./messages.ts";
import { remember } from "./remember.ts";
import { messagesBefore, type Waiting } from "./waiting.ts";

/** What a command may use. `findings` are at their places in the head. */
export type CommandContext = Readonly<{
  pull: PullRequest;
  change: Change;
  config: Configuration;
  findings: readonly Tracked[];
  consultant: Consultant;
}>;

/** `text` is Markdown, with foreign text escaped; without it nothing is posted. A `failure` leaves the comment waiting. */
export type CommandResult = Readonly<{
  text?: string;
  withdrawn?: readonly string[];
  asksForReview?: true;
  failure?: string;
}>;

type Handler = (context: CommandContext, waiting: Waiting, argument: string) => CommandResult | Promise<CommandResult>;

/** Every command of a comment. Only people with write access reach these. */
const COMMANDS: readonly Readonly<{ name: string; usage: string; does: string; run: Handler }>[] = [
  { name: "review", usage: "", does: "reviews the whole pull request afresh", run: () => ({ asksForReview: true }) },
  { name: "ask", usage: "[ID] QUESTION", does: "answers from the code", run: ask },
  { name: "dismiss", usage: "[ID] REASON", does: "dismisses a finding; in its thread, leave out the id", run: dismiss },
  { name: "remember", usage: "TEXT", does: "answers with a rule file, ready to commit", run: remember },
];

const MOST_LISTED = 30;

const help = (): CommandResult => ({
  text: paragraphs([
    "Quorum knows these commands:",
    bullets(COMMANDS.map(({ name, usage, does }) => `${markdownCode(`/quorum ${name} ${usage}`.trim())} ${does}.`)),
  ]),
});

export async function respondTo(context: CommandContext, waiting: Waiting): Promise<CommandResult> {
  const { command, comment, findingIds } = waiting;
  if (command)
    return (COMMANDS.find(({ name }) => name === command.name)?.run ?? help)(context, waiting, command.argument);
  const open = context.findings.filter((finding) => isOpen(finding) && findingIds.includes(finding.id));
  return answer(context, waiting, open, comment.body);
}

/** `applyDismissals` reads the comment in every run, so that deleting it takes the dismissal back. */
function dismiss({ findings }: CommandContext, { findingIds }: Waiting, argument: string): CommandResult {
  const { id } = splitId(argument);
  const within = findings.filter((finding) => findingIds.length === 0 || findingIds.includes(finding.id));
  if (id ? within.some((finding) => finding.id === id) : findingIds.length > 0) return {};
  const open = within.filter(isOpen).slice(0, MOST_LISTED);
  if (open.length === 0) return { text: "Nothing was dismissed: no finding is open here." };
  return {
    text: paragraphs([
      `Nothing was dismissed: ${id ? `no finding here has the id \`${id}\`` : "the command names no finding"}. Write \`/quorum dismiss ID REASON\` with one of these:`,
      bullets(open.map((finding) => `${markdownCode(finding.id)} ${titleMarkdown(finding)}`)),
    ]),
  };
}

async function ask(context: CommandContext, waiting: Waiting, argument: string): Promise<CommandResult> {
  if (argument === "") return help();
  const { id } = splitId(argument);
  const named = context.findings.filter((finding) => finding.id === id);
  const about =
    named.length > 0 ? named : context.findings.filter((finding) => waiting.findingIds.includes(finding.id));
  const place = about.length === 0 ? waiting.thread?.place : undefined;
  const question = place ? `About ${place.path}:${place.line ?? 1}: ${argument}` : argument;
  const response = await answer(context, waiting, about, question);
  return response.text || response.failure ? response : { text: "The reviewer found no question to answer in this." };
}

const stateLine = (finding: Tracked | undefined, isWithdrawn: boolean): string =>
  finding && isOpen(finding) ? `**${isWithdrawn ? "Withdrawn" : "Still open"}:** ${titleMarkdown(finding)}` : "";

/** One text for all the findings, as a thread may hold several. Without any, the question is about the change. */
async function answer(
  context: CommandContext,
  waiting: Waiting,
  findings: readonly Tracked[],
  text: string,
): Promise<CommandResult> {
  const messages = [...(await messagesBefore(context.pull, waiting)), { author: waiting.comment.author, text }];
  const [parts, withdrawn]: [string[], string[]] = [[], []];
  for (const finding of findings.length > 0 ? findings : [undefined]) {
    const outcome = await context.consultant.ask((request) => answerQuestion(request, { finding, messages }));
    if ("failure" in outcome) return outcome;
    const { reply } = outcome;
    if (reply.outcome === "no-answer") continue;
    const isWithdrawn = reply.outcome === "withdrawn";
    if (finding && isWithdrawn && isOpen(finding)) withdrawn.push(finding.id);
    parts.push(stateLine(finding, isWithdrawn), markdownProse(reply.text));
  }
  return { text: paragraphs(parts), withdrawn };
}
