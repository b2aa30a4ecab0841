import { groupBy, unique } from "../../base/collections.ts";
import { TEST_FILE } from "../../base/files/file-kinds.ts";
import { widened } from "../../base/text/enclosing.ts";
import { countOf, formatNumber } from "../../base/text/text.ts";
import type { ImpactSymbol } from "../../finding/impact.ts";
import type { NotReviewed } from "../../finding/report.ts";
import { estimateTokens } from "../../reviewers/reviewer.ts";
import type { Call } from "../calls/call.ts";
import type { Panelist } from "../calls/panelist.ts";
import { symbolsIn } from "../gather/gather.ts";
import { aroundCall, type CallSite, changesContract, interleave, sitesOf } from "../gather/leads/call-sites.ts";
import type { ReviewerClaims } from "../ground/ground.ts";
import CALLER_CHECK from "../prompts/caller-check.md";
import { paragraphs, section } from "../prompts/compose.ts";
import { type ReviewReply, readReply } from "../reply/read-reply.ts";
import { unread } from "../select/leave-out.ts";
import type { Session } from "../session.ts";
import { renderLines, type ShownFile, shownPath } from "../source/hunks.ts";
import { type Assignment, claimsOf, roomFor, sitesIn } from "./panel.ts";

export type CallerResult = Readonly<{ claimLists: ReviewerClaims[]; notReviewed: NotReviewed[]; read: CallSite[] }>;

const MOST_SITES = 24;
const LONGEST_DEFINITION = 80;

const keyOf = ({ file, line, symbol }: CallSite): string => JSON.stringify([file, line, symbol.file, symbol.line]);

/** One listing shows both versions, with removed and added lines marked. */
function renderDefinition(symbol: ImpactSymbol, files: ReadonlyMap<string, ShownFile>): string {
  const heading = `Definition: ${symbol.name} in ${shownPath(symbol.file)} (${symbol.change === "removed" ? "removed" : `its ${symbol.change} changed`})`;
  const file = files.get(symbol.file);
  const { before, after } = symbol;
  if (!file) return heading;
  if (!after) {
    const old = before ? file.oldLines.slice(before.line - 1, before.endLine).slice(0, LONGEST_DEFINITION) : [];
    return [heading, ...old.map((line) => `- ${line}`)].join("\n");
  }
  const edits = file.edits.filter(
    (edit) => edit.newStart <= after.endLine + 1 && edit.newStart + edit.newCount >= after.line,
  );
  const start = { line: after.line, endLine: after.line + 5 };
  const changed = edits.map(({ newStart, newCount }) =>
    widened({ line: Math.max(newStart, after.line), endLine: Math.min(newStart + newCount, after.endLine) }),
  );
  return `${heading}\n${renderLines(file, after.endLine - after.line < LONGEST_DEFINITION ? [after] : [start, ...changed])}`;
}

function renderSites(sites: readonly CallSite[], files: ReadonlyMap<string, ShownFile>): string {
  const definitions = unique(sites.map((site) => site.symbol)).map((symbol) => renderDefinition(symbol, files));
  const callers = [...groupBy(sites, (site) => site.file)].flatMap(([path, own]) => {
    const file = files.get(path);
    const ranges = own.flatMap(({ line }) => (file ? aroundCall(file, line) : []));
    const calls = own.map(({ symbol, line }) => `${symbol.name} on line ${line}`).join(", ");
    return file ? `Caller: ${shownPath(path)} (${calls})\n${renderLines(file, ranges)}` : [];
  });
  return paragraphs(...definitions, ...callers);
}

/** Every call that may be shown, of the definitions that this review is about. */
async function allSites(session: Session): Promise<CallSite[]> {
  const { symbols } = await session.impact;
  const unfinished = new Set(session.overLimit.map(({ file }) => file));
  const diffs = session.toSend.filter(({ path }) => !unfinished.has(path));
  return interleave(diffs.flatMap((diff) => symbolsIn(session, symbols, diff)).map(sitesOf));
}

/** The calls of changed contracts that no batch has room for. Calls in tests are left out: running them shows a break. */
export async function sitesLeftOver(session: Session, assignments: readonly Assignment[]): Promise<CallSite[]> {
  const shown = new Set(assignments.flatMap(({ evidence }) => sitesIn(evidence).map(keyOf)));
  return (await allSites(session)).filter((site) => !shown.has(keyOf(site)) && !TEST_FILE.test(site.file));
}

/** The call for this reviewer, or undefined if none of these sites uses a contract that changed. */
export async function prepareCallerCheck(
  session: Session,
  leftOver: readonly CallSite[],
  panelist: Panelist,
): Promise<{ call: Call<ReviewReply>; sites: CallSite[] } | undefined> {
  const sites = leftOver.filter(({ symbol }) => changesContract(symbol)).slice(0, MOST_SITES);
  if (sites.length === 0) return undefined;
  const files = await session.source.show(sites.flatMap((site) => [site.file, site.symbol.file]));
  const instructions = session.briefing.instructions(CALLER_CHECK, panelist);
  while (sites.length > 1 && estimateTokens(renderSites(sites, files)) > roomFor(panelist, instructions)) sites.pop();
  const prompt = paragraphs(
    session.briefing.background(panelist, []),
    section("The definitions, and some of their calls", renderSites(sites, files)),
    session.followUp.earlierNote(sites.map((site) => site.file)),
  );
  const explores = session.mayExplore;
  return {
    call: { stage: "callers", instructions, prompt, schema: session.briefing.replySchema, read: readReply, explores },
    sites,
  };
}

/** At most one call, for callers that did not fit beside the change. If that reviewer fails, the next takes over. */
export async function checkCallers(session: Session, leftOver: readonly CallSite[]): Promise<CallerResult> {
  const claimLists: ReviewerClaims[] = [];
  let unchecked: CallSite[] = [];
  for (const panelist of session.panelists) {
    const prepared = await prepareCallerCheck(session, leftOver, panelist);
    if (!prepared) break;
    const outcome = await panelist.ask(prepared.call);
    unchecked = prepared.sites;
    claimLists.push(...claimsOf(panelist, outcome, () => "callers"));
    if ("reply" in outcome) return { claimLists, notReviewed: [], read: prepared.sites };
  }
  // It is the changed file whose review is incomplete, and which a later run must send again.
  const files = session.toSend.filter(({ path, before }) =>
    unchecked.some(({ symbol }) => symbol.file === path || symbol.file === before?.path),
  );
  const reason = "its callers were not checked: the caller check gave no valid reply";
  return { claimLists, notReviewed: files.map(({ path }) => unread(path, reason)), read: [] };
}

/** Says so if some calls of a changed contract went to no reviewer. */
export async function sampleNotices(session: Session, read: readonly CallSite[]): Promise<string[]> {
  const all = (await allSites(session)).filter(({ symbol }) => changesContract(symbol));
  const keys = new Set(read.map(keyOf));
  const count = all.filter((site) => keys.has(keyOf(site))).length;
  if (count === all.length) return [];
  return [
    `Of the callers of what changed its signature or was removed, reviewers read a sample: ${formatNumber(count)} of ${countOf(all.length, "call")}. \`quorum impact\` lists all.`,
  ];
}
