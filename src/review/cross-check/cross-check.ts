import { groupBy, unique } from "../../base/collections.ts";
import { widened } from "../../base/text/enclosing.ts";
import { type ChangedSymbol, type Finding, isAtLeast, votersOf } from "../../finding/report.ts";
import { vendorOf } from "../../reviewers/kinds.ts";
import { estimateTokens } from "../../reviewers/reviewer.ts";
import type { Panelist } from "../calls/panelist.ts";
import { definitionsFor } from "../gather/leads/definitions-for.ts";
import type { KeptAndDropped } from "../ground/ground.ts";
import { seemsRetracted } from "../ground/retraction.ts";
import type { Pair } from "../merge/recognise.ts";
import { votesNeeded } from "../merge/votes.ts";
import { roomFor } from "../panel/panel.ts";
import { paragraphs, section } from "../prompts/compose.ts";
import CROSS_CHECK from "../prompts/cross-check.md";
import type { Session } from "../session.ts";
import type { ShownFile } from "../source/hunks.ts";
import { applyDecisions, type Decisions, judge } from "./apply-verdicts.ts";
import {
  describeClaim,
  LINES_AROUND_CLAIM,
  namesInProse,
  placesNamedBy,
  renderClaimedCode,
  renderClaims,
} from "./claims.ts";
import { readVerdicts, VERDICTS_SCHEMA, type Verdicts } from "./read-verdicts.ts";
import { openReasons, type Reasons } from "./reasons.ts";

/** What goes to one checker in one call. `others` are the change's other findings, which a claim may repeat. */
type ClaimGroup = Readonly<{
  checker: Panelist;
  claims: readonly Finding[];
  others: readonly Finding[];
  pairs: readonly Pair[];
  room: number;
  reasons: Reasons;
}>;
type ClaimedCode = Readonly<{ files: ReadonlyMap<string, ShownFile>; calledAt: (claim: Finding) => ChangedSymbol[] }>;

/** A checker is more careful with few claims, so it gets more only where they would take a second round of calls. */
const CLAIMS_A_CALL = { usual: 20, most: 60 };
const MOST_OTHERS = 20;
/** For one claim. Several claims mostly rest on the same definitions, so the budget grows with the root of their number. */
const DEFINITION_TOKENS = 1200;

/**
 * Checked are claims that may be invented or taken back, and warnings and worse that only one reviewer found or that
 * read like a dismissed one: reviewers who agree may all lack the same knowledge.
 */
const needsCheck = (finding: Finding, reasons: Reasons): boolean =>
  finding.support !== "checked" &&
  (finding.unmatched ||
    seemsRetracted(finding) ||
    (isAtLeast(finding.severity, "warning") && (finding.support === "single" || reasons.speakOf(finding))));

/** Who checks a finding: a model of another vendor, else any other model, else the one that found it. */
function checkerFor(finding: Finding, working: readonly Panelist[]): Panelist | undefined {
  const finder = working.find(({ seat }) => votersOf(finding).includes(seat.name));
  const others = working.filter(({ seat }) => !votersOf(finding).includes(seat.name));
  return others.find(({ seat }) => finder && vendorOf(seat) !== vendorOf(finder.seat)) ?? others[0] ?? finder;
}

/** For a claim about a caller: the changed definitions that it calls. */
function indexCalls(symbols: readonly ChangedSymbol[]): ClaimedCode["calledAt"] {
  const calls = symbols.flatMap((symbol) => symbol.callers.map((caller) => ({ ...caller, symbol })));
  const byFile = groupBy(calls, (call) => call.file);
  return ({ file, line }) =>
    (byFile.get(file ?? "") ?? []).filter((call) => Math.abs(call.line - (line ?? 0)) <= 10).map((call) => call.symbol);
}

function renderEvidence(claims: readonly Finding[], { files, calledAt }: ClaimedCode): string {
  const definitions = unique(claims.flatMap(calledAt)).map(({ file, line }) => ({
    file,
    line,
    endLine: null,
  }));
  const others = claims.flatMap(placesNamedBy).map((place) => ({ ...place, endLine: null }));
  const listings = [...groupBy([...claims, ...others, ...definitions], (place) => files.get(place.file ?? ""))];
  return paragraphs(...listings.map(([file, places]) => file && renderClaimedCode(file, places)));
}

function shareOut(claims: readonly Finding[], concurrency: number): Finding[][] {
  const callsFor = (each: number): number => Math.ceil(claims.length / each);
  const calls = Math.max(callsFor(CLAIMS_A_CALL.most), Math.min(callsFor(CLAIMS_A_CALL.usual), concurrency));
  const startOf = (call: number): number => Math.ceil((call * claims.length) / calls);
  return Array.from({ length: calls }, (_, call) => claims.slice(startOf(call), startOf(call + 1)));
}

function splitToFit(claims: readonly Finding[], room: number, evidence: ClaimedCode): (readonly Finding[])[] {
  const fits = estimateTokens(renderEvidence(claims, evidence) + claims.map(describeClaim).join()) <= room;
  if (fits || claims.length === 1) return [claims];
  const half = Math.ceil(claims.length / 2);
  return [claims.slice(0, half), claims.slice(half)].flatMap((part) => splitToFit(part, room, evidence));
}

/** A built-in check's finding may describe a file that a new exclusion keeps from the models, so it is not sent then. */
const mayShow = ({ source, request }: Session, finding: Pair[number]): boolean =>
  source.isVisible(finding.file ?? "") &&
  !("support" in finding && finding.support === "checked" && request.config.exclusions.some(({ isNew }) => isNew));

/** Asks about lone findings and doubtful pairs, in one round. Only a refutation with a real line drops a finding. */
export async function crossCheck(
  session: Session,
  findings: readonly Finding[],
  doubtful: readonly Pair[],
  symbols: readonly ChangedSymbol[],
): Promise<KeptAndDropped> {
  const { settings } = session.request.config;
  const working = session.panelists.filter((panelist) => panelist.record().status === "ok");
  // One confirmation is one vote: if that cannot reach `min-votes`, the call cannot change the result.
  const isWorthIt = settings.crossCheck && votesNeeded(session).votes <= Math.min(2, working.length);
  if (!isWorthIt || findings.length === 0) return { findings, dropped: [] };
  const reasons = openReasons(session);
  const lone = findings.filter((finding) => needsCheck(finding, reasons));
  if (lone.length === 0) return { findings, dropped: [] };

  const calledAt = indexCalls(symbols);
  const paths = lone.flatMap((claim) =>
    [claim, ...placesNamedBy(claim), ...calledAt(claim)].map(({ file }) => file ?? ""),
  );
  const evidence = { files: await session.source.show(paths), calledAt };
  const pairsAt = groupBy(
    doubtful.filter((pair) => pair.every((finding) => mayShow(session, finding))),
    (pair) => lone.find(({ id }) => pair.some((one) => one.id === id)),
  );
  const byFile = lone.toSorted((a, b) => (a.file ?? "").localeCompare(b.file ?? ""));
  const groups = [...groupBy(byFile, (claim) => checkerFor(claim, working))].flatMap(([checker, own]) => {
    if (!checker) return [];
    const room = roomFor(checker, session.briefing.instructions(CROSS_CHECK, checker));
    return shareOut(own, settings.concurrency)
      .flatMap((share) => splitToFit(share, room, evidence))
      .map((claims) => ({
        checker,
        claims,
        others: findings
          .filter((other) => other.severity !== "info" && !claims.includes(other) && mayShow(session, other))
          .slice(0, MOST_OTHERS),
        pairs: claims.flatMap((claim) => pairsAt.get(claim) ?? []),
        room,
        reasons,
      }));
  });
  return applyDecisions(findings, await Promise.all(groups.map((group) => check(session, group, evidence))));
}

/** The definitions that the claims' lines use, and those that their words name. */
function definitionsNamedBy(session: Session, claims: readonly Finding[], tokens: number): Promise<string> {
  const lines = claims.flatMap(({ file, line, endLine }) =>
    file && line ? { file, line, endLine: endLine ?? line } : [],
  );
  const names = claims.flatMap(({ title, description }) => namesInProse(`${title} ${description}`));
  const shown = lines.map((range) => ({ ...range, ...widened(range, LINES_AROUND_CLAIM) }));
  return definitionsFor(session, { lines, names, shown, tokens });
}

async function check(session: Session, group: ClaimGroup, evidence: ClaimedCode): Promise<Decisions> {
  const { checker, claims, others, pairs, room, reasons } = group;
  const { briefing, mayExplore, request } = session;
  const code = section("The code", renderEvidence(claims, evidence));
  const questions = paragraphs(await reasons.render(claims), renderClaims(claims, others, pairs));
  const tokens = Math.min(room - estimateTokens(code + questions), DEFINITION_TOKENS * Math.sqrt(claims.length));
  const outcome = await checker.ask<Verdicts>({
    stage: "cross-check",
    instructions: briefing.instructions(CROSS_CHECK, checker),
    prompt: paragraphs(
      briefing.background(
        checker,
        claims.map((claim) => claim.file ?? ""),
      ),
      code,
      section("Definitions that the claims rest on", await definitionsNamedBy(session, claims, tokens)),
      questions,
    ),
    schema: VERDICTS_SCHEMA,
    read: readVerdicts,
    explores: mayExplore,
  });
  const reply = "reply" in outcome ? outcome.reply : undefined;
  const verdicts = claims.map((claim, index) => ({ claim, verdict: reply?.onClaims.get(index + 1) }));
  const numbered = [...claims, ...others];
  return {
    judged: await Promise.all(
      verdicts.map(
        async ({ claim, verdict }) => [claim.id, await judge(session, claim, verdict, checker.seat.name)] as const,
      ),
    ),
    samePairs: pairs.filter((_, index) => reply?.samePairs.has(index + 1)),
    repeats: verdicts.flatMap(({ claim, verdict }) => {
      const root = numbered[(verdict?.sameAs ?? 0) - 1];
      // An earlier finding has a thread or an id that people know, so it stays a finding of its own.
      return root && !request.earlier?.some(({ id }) => id === claim.id) ? [[claim.id, root.id] as const] : [];
    }),
  };
}
