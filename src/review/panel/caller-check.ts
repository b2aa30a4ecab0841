import { groupBy, sum, unique } from "../../base/collections.ts";
import { widened } from "../../base/enclosing.ts";
import { TEST_FILE } from "../../base/file-kinds.ts";
import { countOf, formatNumber } from "../../base/text.ts";
import type { Impact } from "../../code/call-graph.ts";
import type { NotReviewed, Place } from "../../finding/report.ts";
import { estimateTokens } from "../../reviewers/reviewer.ts";
import type { Call } from "../calls/call.ts";
import type { Panelist } from "../calls/panelist.ts";
import { renderLines, type ShownFile, shownPath } from "../gather/hunks.ts";
import type { Testimony } from "../ground/ground.ts";
import CALLER_CHECK from "../prompts/caller-check.md";
import { paragraphs, section } from "../prompts/compose.ts";
import { type Reply, readReply } from "../reply/read-reply.ts";
import { REPLY_SCHEMA } from "../reply/schema.ts";
import { unread } from "../select/leave-out.ts";
import type { Session } from "../session.ts";
import { roomFor, testimonyOf } from "./panel.ts";

type CalledSymbol = Impact["symbols"][number];
type Site = Place & Readonly<{ symbol: CalledSymbol }>;

export type CallerResult = Readonly<{ testimonies: Testimony[]; notReviewed: NotReviewed[]; notices: string[] }>;

const LINES_AROUND_CALL = 10;
const MOST_SITES = 24;
/** A new body breaks fewer callers than a new signature does. */
const MOST_SITES_OF_A_BODY = 6;
const LONGEST_DEFINITION = 80;

/** The first of each group, then the second of each, and so on. */
function interleave<T>(groups: Iterable<readonly T[]>): T[] {
  const turns = [...groups].flatMap((group) => group.map((item, turn) => ({ item, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}

/** Varied across definitions, folders and files; changed signatures before changed bodies, and code before its tests. */
function sample(symbols: readonly CalledSymbol[]): Site[] {
  const perSymbol = symbols
    .toSorted((a, b) => Number(a.change === "body") - Number(b.change === "body"))
    .map((symbol) => {
      const byFile = interleave(groupBy(symbol.callers, (caller) => caller.file).values());
      const varied = interleave(groupBy(byFile, (caller) => caller.file.replace(/[^/]*$/, "")).values());
      const sites = varied.sort((a, b) => Number(TEST_FILE.test(a.file)) - Number(TEST_FILE.test(b.file)));
      return sites
        .slice(0, symbol.change === "body" ? MOST_SITES_OF_A_BODY : MOST_SITES)
        .map((caller) => ({ ...caller, symbol }));
    });
  return interleave(perSymbol).slice(0, MOST_SITES);
}

/** One listing shows both versions, with removed and added lines marked. */
function renderDefinition(symbol: CalledSymbol, files: ReadonlyMap<string, ShownFile>): string {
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

function renderSites(sites: readonly Site[], files: ReadonlyMap<string, ShownFile>): string {
  const definitions = unique(sites.map((site) => site.symbol)).map((symbol) => renderDefinition(symbol, files));
  const callers = [...groupBy(sites, (site) => site.file)].flatMap(([path, own]) => {
    const file = files.get(path);
    const ranges = own.map(({ line }) => widened({ line, endLine: line }, LINES_AROUND_CALL));
    const calls = own.map(({ symbol, line }) => `${symbol.name} on line ${line}`).join(", ");
    return file ? `Caller: ${shownPath(path)} (${calls})\n${renderLines(file, ranges)}` : [];
  });
  return paragraphs(...definitions, ...callers);
}

/** The definitions that this review is about, with the callers that may be shown. */
function calledSymbols({ selection, followUp, overLimit, source }: Session, impact: Impact): CalledSymbol[] {
  const open = new Set(selection.diffs.map((diff) => diff.path));
  for (const path of [...followUp.settled, ...overLimit.map((entry) => entry.file)]) open.delete(path);
  return impact.symbols
    .filter((symbol) => open.has(symbol.file))
    .map((symbol) => ({ ...symbol, callers: symbol.callers.filter((caller) => source.isVisible(caller.file)) }))
    .filter((symbol) => symbol.callers.length > 0);
}

/** The call for this reviewer, or undefined if no changed definition has a caller elsewhere. */
export async function prepareCallerCheck(
  session: Session,
  impact: Impact,
  panelist: Panelist,
): Promise<{ call: Call<Reply>; sites: Site[]; total: number } | undefined> {
  const symbols = calledSymbols(session, impact);
  const sites = sample(symbols);
  if (sites.length === 0) return undefined;
  const files = await session.source.show(sites.flatMap((site) => [site.file, site.symbol.file]));
  const instructions = session.briefing.instructions(CALLER_CHECK, panelist);
  while (sites.length > 1 && estimateTokens(renderSites(sites, files)) > roomFor(panelist, instructions)) sites.pop();
  const total = sum(symbols.map((symbol) => symbol.callers.length));
  const heading =
    sites.length < total
      ? `The definitions, and a sample of ${sites.length} of their ${total} calls`
      : "The definitions and their calls";
  const prompt = paragraphs(
    session.briefing.background(panelist, []),
    section(heading, renderSites(sites, files)),
    session.followUp.earlierNote(sites.map((site) => site.file)),
  );
  return {
    call: {
      stage: "callers",
      instructions,
      prompt,
      schema: REPLY_SCHEMA,
      read: readReply,
      explores: session.mayExplore,
    },
    sites,
    total,
  };
}

/** One call, beside the panel. If that reviewer fails, the next takes over. */
export async function checkCallers(session: Session, impact: Impact): Promise<CallerResult> {
  const testimonies: Testimony[] = [];
  let unchecked: Site[] = [];
  for (const panelist of session.panelists) {
    const prepared = await prepareCallerCheck(session, impact, panelist);
    if (!prepared) break;
    const { call, sites, total } = prepared;
    const outcome = await panelist.ask(call);
    unchecked = sites;
    testimonies.push(...testimonyOf(panelist, outcome, () => "callers"));
    if ("failure" in outcome) continue;
    return {
      testimonies,
      notReviewed: [],
      notices:
        sites.length < total
          ? [
              `The caller check read a sample: ${formatNumber(sites.length)} of ${countOf(total, "call")}. \`quorum impact\` lists all.`,
            ]
          : [],
    };
  }
  // It is the changed file whose review is incomplete, and which a later run must send again.
  const files = unique(unchecked.map((site) => site.symbol.file));
  return {
    testimonies,
    notReviewed: files.map((file) =>
      unread(file, "its callers were not checked: the caller check gave no valid reply"),
    ),
    notices: [],
  };
}
