import { unique } from "../../base/collections.ts";
import { fence } from "../../base/text/fence.ts";
import { type Claim, LENSES, type Lens, type NotReviewed } from "../../finding/report.ts";
import { estimateTokens } from "../../reviewers/reviewer.ts";
import { isEnoughToExplore } from "../../settings/effort.ts";
import { tokensWithin } from "../calls/budget.ts";
import type { Call, Outcome } from "../calls/call.ts";
import type { Panelist } from "../calls/panelist.ts";
import {
  type Evidence,
  evidenceFor,
  evidenceTokensFor,
  listEvidence,
  MOST_EVIDENCE_TOKENS,
  renderChange,
  renderEvidence,
} from "../gather/evidence.ts";
import { type CallSite, isCallerLead } from "../gather/leads/call-sites.ts";
import { reportRules } from "../gather/rules/rule-use.ts";
import type { ReviewerClaims } from "../ground/ground.ts";
import { fill, paragraphs, section } from "../prompts/compose.ts";
import EVIDENCE from "../prompts/evidence.md";
import REVIEW from "../prompts/review.md";
import { type ReviewReply, readReply } from "../reply/read-reply.ts";
import { unread } from "../select/leave-out.ts";
import type { Session } from "../session.ts";
import { shownPath } from "../source/hunks.ts";
import { type Batch, packBatches, piecesOf, rankOf, relatedTogether, splitBatch, tokensIn } from "./batches.ts";

/** One reviewer, reading one batch through some lenses. */
export type Assignment = Readonly<{ panelist: Panelist; lenses: readonly Lens[]; batch: Batch; evidence: Evidence }>;

type Result = Assignment & Outcome<ReviewReply>;

export type PanelResult = Readonly<{
  claimLists: ReviewerClaims[];
  summary: string;
  notReviewed: NotReviewed[];
  /** Callers that were planned, and left out when a model found its prompt too long. */
  shed: CallSite[];
  /** Callers that a reviewer read beside the change. */
  read: CallSite[];
}>;

/** Models miss more in a longer batch, whatever their context holds. */
const BATCH_TOKENS = 24_000;
const SMALLEST_BATCH_TOKENS = 600;
/** How often a batch is halved for a model that finds it too long. */
const MOST_HALVINGS = 5;
const MOST_OTHER_FILES = 40;
/** The part of the evidence that goes with a lens that runs as a pass of its own. */
const EVIDENCE_SHARE: Readonly<Record<Lens, number>> = { code: 1, security: 0.5, comments: 0 };

export const pathsOf = (batch: Batch): string[] => unique(batch.map((piece) => piece.diff.path));

export const sitesIn = (evidence: Evidence): CallSite[] => evidence.filter(isCallerLead).map(({ site }) => site);

function passesOf({ request, panelists }: Session): (readonly Lens[])[] {
  const { door, settings } = request.config;
  if (settings.lens.length > 0) return unique(settings.lens).map((lens) => [lens]);
  return door === "pull-request" && panelists.length === 1 ? LENSES.map((lens) => [lens]) : [LENSES];
}

/** How many tokens of code fit into one call beside these instructions. */
export function roomFor({ reviewer }: Panelist, instructions: string): number {
  return Math.max(SMALLEST_BATCH_TOKENS, Math.min(BATCH_TOKENS, reviewer.promptTokens - estimateTokens(instructions)));
}

/** Riskiest first, which is the order in which a cost cap is spent. */
export function assign(session: Session): Assignment[] {
  const passes = passesOf(session);
  return session.portions.flatMap((portion) => assignPortion(session, piecesOf(portion), passes));
}

function assignPortion(session: Session, pieces: Batch, passes: readonly (readonly Lens[])[]): Assignment[] {
  const { maxCost, effort } = session.request.config.settings;
  const assignments = session.panelists.flatMap((panelist) => {
    const fixed =
      session.briefing.instructions(REVIEW, panelist, LENSES) + session.briefing.background(panelist, pathsOf(pieces));
    const room = roomFor(panelist, fixed);
    const within = (tokens: number): number =>
      tokensWithin(maxCost, session.panelists.length * passes.length, panelist.reviewer, tokens);
    const affordable = within(room);
    const batches =
      affordable < room
        ? packBatches(pieces, Math.max(SMALLEST_BATCH_TOKENS, affordable))
        : packBatches(relatedTogether(pieces), room);
    // The change comes first: evidence gets what the model's context and the cost cap leave over.
    const context = panelist.reviewer.promptTokens - estimateTokens(fixed + EVIDENCE);
    const all = tokensIn(pieces) + batches.length * 2 * MOST_EVIDENCE_TOKENS;
    const spare = (within(all) - tokensIn(pieces)) / batches.length;
    return batches.flatMap((batch) =>
      passes.map((lenses) => {
        const share = Math.max(...lenses.map((lens) => EVIDENCE_SHARE[lens]));
        const wanted = evidenceTokensFor(tokensIn(batch)) * share * (isEnoughToExplore(effort) ? 1 : 0.5);
        const budget = { wanted, room: Math.min(spare, context - tokensIn(batch)) };
        return { panelist, lenses, batch, evidence: share > 0 ? evidenceFor(batch, session.leads, budget) : [] };
      }),
    );
  });
  return assignments.sort((a, b) => rankOf(a.batch) - rankOf(b.batch));
}

/** Which rules these assignments carry, and which of them are cut. */
export const rulesIn = ({ briefing }: Session, assignments: readonly Assignment[]): ReturnType<typeof reportRules> =>
  reportRules(assignments.flatMap(({ panelist, batch }) => briefing.rulesFor(panelist, pathsOf(batch))));

export function callOf(
  session: Session,
  { panelist, lenses, batch, evidence }: Assignment,
  focus?: ReadonlyMap<string, string>,
): Call<ReviewReply> {
  const { briefing, followUp, selection, source } = session;
  const paths = pathsOf(batch);
  const others = selection.allDiffs
    .filter(({ path }) => !paths.includes(path) && source.isVisible(path))
    .slice(0, MOST_OTHER_FILES)
    .map(
      ({ path, before, after }) =>
        `${before && before.path !== path ? `${shownPath(before.path)} -> ` : ""}${shownPath(path)}${after ? "" : " (deleted)"}`,
    );
  const related = renderEvidence(evidence.filter(({ file }) => !paths.includes(file.path)));
  const foci = paths.flatMap((path) => (focus?.has(path) ? `${shownPath(path)}: ${focus.get(path)}` : []));
  const earlier = followUp.earlierNote([...paths, ...sitesIn(evidence).map(({ file }) => file)]);
  const { isEarlierAHint } = session.request;
  return {
    stage: "review",
    instructions: briefing.instructions(REVIEW, panelist, lenses),
    prompt: paragraphs(
      briefing.background(panelist, paths),
      section("The change", renderChange(batch, evidence)),
      related && fill(EVIDENCE, { listings: fence(related) }),
      isEarlierAHint ? "" : earlier,
      followUp.editsNote(paths),
    ),
    hints: paragraphs(
      isEarlierAHint ? earlier : "",
      section("Also changed, and not yours to review", others.join("\n")),
      section("Where a planner would look first", foci.join("\n")),
    ),
    schema: briefing.replySchema,
    read: readReply,
    explores: session.mayExplore,
  };
}

/** With all lenses in one pass, a finding belongs to the one that its category names. */
function lensOf(claim: Claim, lenses: readonly Lens[]): Lens {
  if (lenses.length === 1 && lenses[0]) return lenses[0];
  if (/secur/i.test(claim.category)) return "security";
  return /comment|doc/i.test(claim.category) ? "comments" : "code";
}

/** What a call found, also if it then failed. */
export function claimsOf(
  panelist: Panelist,
  outcome: Outcome<ReviewReply>,
  lensFor: (claim: Claim) => string,
): ReviewerClaims[] {
  const reply = "reply" in outcome ? outcome.reply : outcome.partial;
  if (!reply) return [];
  const claims = reply.claims.map((claim) => ({ claim, lens: lensFor(claim) }));
  return [{ reviewer: panelist.seat.name, claims, malformed: reply.malformed }];
}

export async function runPanel(
  session: Session,
  assignments: readonly Assignment[],
  focus: ReadonlyMap<string, string>,
): Promise<PanelResult> {
  const shed: CallSite[] = [];
  async function carryOut(assignment: Assignment, halvings: number): Promise<Result[]> {
    const outcome = await assignment.panelist.ask(callOf(session, assignment, focus));
    const isTooLong = "failure" in outcome && outcome.failure.kind === "too-long" && halvings < MOST_HALVINGS;
    const bare = { ...assignment, evidence: [] };
    if (isTooLong && listEvidence(assignment.batch, assignment.evidence).length > 0) {
      shed.push(...sitesIn(assignment.evidence));
      return carryOut(bare, halvings);
    }
    const halves = isTooLong ? splitBatch(assignment.batch) : undefined;
    if (!halves) return [{ ...assignment, ...outcome }];
    return (await Promise.all(halves.map((batch) => carryOut({ ...bare, batch }, halvings + 1)))).flat();
  }

  const results = (await Promise.all(assignments.map((assignment) => carryOut(assignment, 0)))).flat();
  const answered = results.filter((result) => "reply" in result);
  const read = answered.flatMap(({ evidence }) => sitesIn(evidence));
  const [first] = answered;
  const summaries = answered.filter(({ panelist, lenses }) => panelist === first?.panelist && lenses === first.lenses);
  return {
    claimLists: results.flatMap((result) => claimsOf(result.panelist, result, (claim) => lensOf(claim, result.lenses))),
    summary: unique(summaries.map(({ reply }) => reply.summary))
      .slice(0, 3)
      .join(" ")
      .trim(),
    notReviewed: gapsOf(session, results),
    shed: unique(shed).filter((site) => !read.includes(site)),
    read,
  };
}

/** A file is reviewed when, for each pass, some reviewer answered validly on all of its pieces. */
function gapsOf(session: Session, results: readonly Result[]): NotReviewed[] {
  const failed = results.filter((result) => "failure" in result);
  const passes = unique(results.map((result) => result.lenses));
  return unique(failed.flatMap(({ batch }) => pathsOf(batch))).flatMap((path) => {
    const misses = failed.filter(({ batch }) => batch.some((piece) => piece.diff.path === path));
    const isMissedByAll = (pass: readonly Lens[]): boolean =>
      session.panelists.every((panelist) => misses.some((miss) => miss.panelist === panelist && miss.lenses === pass));
    const gaps = passes.filter(isMissedByAll);
    if (gaps.length === 0) return [];
    const cause = misses.every(({ failure }) => failure.kind === "over-budget")
      ? "past the cost cap (max-cost)"
      : "no reviewer gave a valid review of it";
    return unread(path, gaps.length < passes.length ? `${cause}, for the lens ${gaps.flat().join(", ")}` : cause);
  });
}
