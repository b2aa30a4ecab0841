import { collapseSpaces, shorten } from "../../base/text/text.ts";
import type { KnownFinding } from "../../finding/identity/follow.ts";
import type { Change } from "../../git/change/change.ts";
import { isEnoughToExplore } from "../../settings/effort.ts";
import { type Asked, type Request, withReviewer } from "../ask.ts";
import type { Outcome } from "../calls/call.ts";
import type { Panelist } from "../calls/panelist.ts";
import { describeClaim } from "../cross-check/claims.ts";
import { prepareBriefing } from "../gather/briefing/briefing.ts";
import { rulesOfChange } from "../gather/rules/team-rules.ts";
import { anchorQuote } from "../ground/anchor.ts";
import { candidatePaths } from "../ground/resolve-path.ts";
import { roomFor } from "../panel/panel.ts";
import ANSWER from "../prompts/answer.md";
import { paragraphs, section } from "../prompts/compose.ts";
import type { Source } from "../source/source.ts";
import type { Workspace } from "../workspace.ts";
import { showCode } from "./code.ts";
import { ANSWER_SCHEMA, type ClaimedAnswer, readAnswer } from "./read-answer.ts";

/** `author` is undefined for the reviewer's own earlier answers. Pass only people whose word may withdraw a finding. */
export type Message = Readonly<{ author: string | undefined; text: string }>;

export type Conversation = Readonly<{
  /** At its place in the change's new tree. Without one, the question is about the whole change. */
  finding?: KnownFinding | undefined;
  /** Oldest first. The last one is answered. */
  messages: readonly Message[];
}>;

/** `text` is a model's Markdown, masked but not escaped. It may be empty for `no-answer`. */
export type Answer = Pick<ClaimedAnswer, "outcome" | "text">;

const MOST_MESSAGES = 12;
const LONGEST_MESSAGE = 4000;
const LONGEST_ANSWER = 6000;
const UNBACKED = "The finding stays open: the reviewer named no line of code and no statement that shows it wrong.";

/** Answers a person from the code, and says whether the finding that they wrote about still stands. */
export const answerQuestion = (request: Request, conversation: Conversation): Promise<Asked<Outcome<Answer>>> =>
  withReviewer(request, (workspace, panelist) => answerIn(request, workspace, panelist, conversation));

async function answerIn(
  { change, config, seat }: Request,
  workspace: Workspace,
  panelist: Panelist,
  { finding, messages }: Conversation,
): Promise<Outcome<Answer>> {
  const { masker, selection, source } = workspace;
  const recent = messages.slice(-MOST_MESSAGES);
  const request = { change, config, seats: [seat] };
  const diffs = selection.diffs.filter(({ path }) => !finding || path === finding.file);
  const briefing = await prepareBriefing(request, diffs, await rulesOfChange(change, config), masker);
  const instructions = briefing.instructions(ANSWER, panelist);
  const code = await showCode(
    { ...workspace, request },
    finding,
    recent.at(-1)?.text ?? "",
    roomFor(panelist, instructions),
  );
  // A finding quotes its file, which an exclusion may keep from the models.
  const claim = finding && (source.isVisible(finding.file ?? "") ? describeClaim(finding) : "Its file is excluded.");
  const said = recent.map(async ({ author, text }) =>
    section(
      author === undefined ? "Your answer" : "A maintainer's message",
      shorten(await masker.mask(text), LONGEST_MESSAGE),
    ),
  );
  const outcome = await panelist.ask<ClaimedAnswer>({
    stage: "review",
    instructions,
    prompt: paragraphs(
      briefing.background(
        panelist,
        diffs.map(({ path }) => path),
      ),
      code,
      section("Your finding", await masker.mask(claim ?? "")),
      ...(await Promise.all(said)),
    ),
    schema: ANSWER_SCHEMA,
    read: readAnswer,
    explores: config.settings.explore && isEnoughToExplore(config.settings.effort),
  });
  if (!("reply" in outcome)) return { failure: outcome.failure };

  const { reply } = outcome;
  const text = shorten(reply.text, LONGEST_ANSWER);
  if (reply.outcome !== "withdrawn") return { reply: { outcome: reply.outcome, text } };
  if (!finding) return { reply: { outcome: "stands", text } };
  const isBacked = quotesPerson(reply, recent) || (await quotesCode(change, source, reply, finding));
  return { reply: isBacked ? { outcome: "withdrawn", text } : { outcome: "stands", text: paragraphs(text, UNBACKED) } };
}

function quotesPerson({ statement = "" }: ClaimedAnswer, messages: readonly Message[]): boolean {
  const plain = (text: string): string => collapseSpaces(text.replace(/[`*_]/g, "")).toLowerCase();
  // A person who quotes the finding, or somebody else, has not stated it.
  const ownWords = messages.flatMap(({ author, text }) => (author === undefined ? [] : text.replace(/^ *>.*/gm, "")));
  return /\p{L}{2}/u.test(statement) && ownWords.some((text) => plain(text).includes(plain(statement)));
}

/** Whether the answer quotes at least half of a line of the current code. A bracket or one word is no evidence. */
async function quotesCode(
  change: Change,
  source: Source,
  { file, quote = "" }: ClaimedAnswer,
  finding: KnownFinding,
): Promise<boolean> {
  if (!/[a-z]{2}/i.test(quote)) return false;
  const files = await source.show([finding.file ?? "", ...(file ? candidatePaths(file, change.files) : [])]);
  return [...files.values()].some((shown) => {
    const anchor = anchorQuote({ quote, line: finding.line ?? null }, shown);
    if (anchor?.kind !== "present") return false;
    return anchor.quote.trim().length >= (anchor.match.before + anchor.match.after).trim().length;
  });
}
