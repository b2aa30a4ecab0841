import { groupBy, unique } from "../../base/collections.ts";
import { collapseSpaces, shorten } from "../../base/text.ts";
import { droppedAs } from "../../finding/finding.ts";
import { type ChangedSymbol, type DroppedFinding, type Finding, isAtLeast, votersOf } from "../../finding/report.ts";
import { vendorOf } from "../../reviewers/kinds.ts";
import { estimateTokens } from "../../reviewers/reviewer.ts";
import type { Panelist } from "../calls/panelist.ts";
import type { ShownFile } from "../gather/hunks.ts";
import { anchorQuote, wasAdded } from "../ground/anchor.ts";
import type { Sifted } from "../ground/ground.ts";
import { locateQuote } from "../ground/locate-quote.ts";
import { candidatePaths } from "../ground/resolve-path.ts";
import { seemsRetracted } from "../ground/retraction.ts";
import { joinFindings } from "../merge/merge.ts";
import type { Pair } from "../merge/recognise.ts";
import { votesNeeded } from "../merge/votes-needed.ts";
import { roomFor } from "../panel/panel.ts";
import { paragraphs, section } from "../prompts/compose.ts";
import CROSS_CHECK from "../prompts/cross-check.md";
import type { Session } from "../session.ts";
import { describeClaim, renderClaimedCode, renderClaims } from "./claims.ts";
import { readVerdicts, VERDICTS_SCHEMA, type Verdict, type Verdicts } from "./read-verdicts.ts";

/** The claims and pairs that go to one checker in one call. */
type Docket = Readonly<{ checker: Panelist; claims: readonly Finding[]; pairs: readonly Pair[] }>;
type Evidence = Readonly<{ files: ReadonlyMap<string, ShownFile>; calledAt: (claim: Finding) => ChangedSymbol[] }>;

/** A checker is more careful with few claims, so it gets more only where they would take a second round of calls. */
const CLAIMS_A_CALL = { usual: 20, most: 60 };

/** One reviewer's word on something that matters, or a claim that may be invented or taken back. */
const needsCheck = (finding: Finding): boolean =>
  finding.support !== "checked" &&
  (finding.unmatched ||
    seemsRetracted(finding) ||
    (finding.support === "single" && isAtLeast(finding.severity, "warning")));

/** Another vendor if one answered, else another model, else the finder afresh. */
function checkerFor(finding: Finding, working: readonly Panelist[]): Panelist | undefined {
  const finder = working.find(({ seat }) => votersOf(finding).includes(seat.name));
  const others = working.filter(({ seat }) => !votersOf(finding).includes(seat.name));
  return others.find(({ seat }) => finder && vendorOf(seat) !== vendorOf(finder.seat)) ?? others[0] ?? finder;
}

/** For a claim about a caller: the changed definitions that it calls. */
function indexCalls(symbols: readonly ChangedSymbol[]): Evidence["calledAt"] {
  const calls = symbols.flatMap((symbol) => symbol.callers.map((caller) => ({ ...caller, symbol })));
  const byFile = groupBy(calls, (call) => call.file);
  return ({ file, line }) =>
    (byFile.get(file ?? "") ?? []).filter((call) => Math.abs(call.line - (line ?? 0)) <= 10).map((call) => call.symbol);
}

function renderEvidence(claims: readonly Finding[], { files, calledAt }: Evidence): string {
  const definitions = unique(claims.flatMap(calledAt)).map(({ file, line }) => ({
    file,
    line,
    endLine: null,
  }));
  const listings = [...groupBy([...claims, ...definitions], (place) => files.get(place.file ?? ""))];
  return paragraphs(...listings.map(([file, places]) => file && renderClaimedCode(file, places)));
}

function shareOut(claims: readonly Finding[], concurrency: number): Finding[][] {
  const callsFor = (each: number): number => Math.ceil(claims.length / each);
  const calls = Math.max(callsFor(CLAIMS_A_CALL.most), Math.min(callsFor(CLAIMS_A_CALL.usual), concurrency));
  const startOf = (call: number): number => Math.ceil((call * claims.length) / calls);
  return Array.from({ length: calls }, (_, call) => claims.slice(startOf(call), startOf(call + 1)));
}

function splitToFit(claims: readonly Finding[], room: number, evidence: Evidence): (readonly Finding[])[] {
  const fits = estimateTokens(renderEvidence(claims, evidence) + claims.map(describeClaim).join()) <= room;
  if (fits || claims.length === 1) return [claims];
  const half = Math.ceil(claims.length / 2);
  return [claims.slice(0, half), claims.slice(half)].flatMap((part) => splitToFit(part, room, evidence));
}

/** The built-in checks also read what a new exclusion withholds, and a broken call tells of the definition. */
const mayShow = ({ source, request }: Session, finding: Pair[number]): boolean =>
  source.isVisible(finding.file ?? "") &&
  !("support" in finding && finding.support === "checked" && request.config.exclusions.some(({ isNew }) => isNew));

/** Asks about lone findings and doubtful pairs, in one round. Only a refutation with a real line drops a finding. */
export async function crossCheck(
  session: Session,
  findings: readonly Finding[],
  doubtful: readonly Pair[],
  symbols: readonly ChangedSymbol[],
): Promise<Sifted> {
  const { settings } = session.request.config;
  const working = session.panelists.filter((panelist) => panelist.record().status === "ok");
  // One confirmation is one vote: if that cannot reach `min-votes`, the call cannot change the result.
  const isWorthIt = settings.crossCheck && votesNeeded(session).votes <= Math.min(2, working.length);
  const lone = isWorthIt ? findings.filter(needsCheck) : [];
  if (lone.length === 0) return { findings, dropped: [] };

  const calledAt = indexCalls(symbols);
  const paths = lone.flatMap((claim) => [claim.file ?? "", ...calledAt(claim).map((symbol) => symbol.file)]);
  const evidence = { files: await session.source.show(paths), calledAt };
  const pairsAt = groupBy(
    doubtful.filter((pair) => pair.every((finding) => mayShow(session, finding))),
    (pair) => lone.find(({ id }) => pair.some((one) => one.id === id)),
  );
  const byFile = lone.toSorted((a, b) => (a.file ?? "").localeCompare(b.file ?? ""));
  const dockets = [...groupBy(byFile, (claim) => checkerFor(claim, working))].flatMap(([checker, own]) => {
    if (!checker) return [];
    const room = roomFor(checker, session.briefing.instructions(CROSS_CHECK, checker));
    return shareOut(own, settings.concurrency)
      .flatMap((share) => splitToFit(share, room, evidence))
      .map((claims) => ({ checker, claims, pairs: claims.flatMap((claim) => pairsAt.get(claim) ?? []) }));
  });
  const heard = await Promise.all(dockets.map((docket) => hear(session, docket, evidence)));
  return applyRulings(
    findings,
    new Map(heard.flatMap(({ rulings }) => rulings)),
    heard.flatMap(({ same }) => same),
  );
}

async function hear(
  session: Session,
  { checker, claims, pairs }: Docket,
  evidence: Evidence,
): Promise<{ rulings: [Finding, Finding | DroppedFinding][]; same: Pair[] }> {
  const { briefing, mayExplore } = session;
  const outcome = await checker.ask<Verdicts>({
    stage: "cross-check",
    instructions: briefing.instructions(CROSS_CHECK, checker),
    prompt: paragraphs(
      briefing.background(
        checker,
        claims.map((claim) => claim.file ?? ""),
      ),
      section("The code", renderEvidence(claims, evidence)),
      renderClaims(claims, pairs),
    ),
    schema: VERDICTS_SCHEMA,
    read: readVerdicts,
    explores: mayExplore,
  });
  const reply = "reply" in outcome ? outcome.reply : undefined;
  const rulings: [Finding, Finding | DroppedFinding][] = [];
  for (const [index, claim] of claims.entries()) {
    const verdict = reply?.onClaims.get(index + 1);
    const counts = verdict && (await isBacked(session, claim, verdict));
    rulings.push([claim, counts ? rule(claim, verdict, checker.seat.name) : { ...claim, crossCheck: "failed" }]);
  }
  return { rulings, same: pairs.filter((_, index) => reply?.samePairs.has(index + 1)) };
}

/** A verdict against a finding needs a line that exists, not a bracket or a word of one. */
async function isBacked(
  { source, request }: Session,
  claim: Finding,
  { kind, file, quote = "" }: Verdict,
): Promise<boolean> {
  if (kind === "confirmed" || kind === "unsure") return true;
  if (!/[a-z]{2}/i.test(quote)) return false;
  const files = await source.show([claim.file ?? "", ...(file ? candidatePaths(file, request.change.files) : [])]);
  return [...files.values()].some((shown) => {
    const anchor = anchorQuote({ quote, line: claim.line }, shown);
    // A line that the change deleted can show that a fault is old, but not that the code is sound now.
    if (anchor?.kind !== "present") return anchor !== undefined && (kind === "preexisting" || claim.deleted);
    const { before, after } = anchor.match;
    const isMostOfLine = anchor.quote.trim().length >= (before + after).trim().length;
    return (
      isMostOfLine &&
      !(
        kind === "preexisting" &&
        wasAdded(anchor.match, shown) &&
        locateQuote(anchor.quote, shown.oldLines).length === 0
      )
    );
  });
}

function rule(claim: Finding, { kind, reason, quote = "" }: Verdict, checker: string): Finding | DroppedFinding {
  const proof = `${shorten(collapseSpaces(reason), 400)} See \`${shorten(collapseSpaces(quote), 160)}\`.`.trim();
  switch (kind) {
    case "refuted":
      return droppedAs(claim, "refuted", `refuted by ${checker}: ${proof}`);
    case "unsure":
      return { ...claim, crossCheck: "unsure" };
    case "confirmed":
      return votersOf(claim).includes(checker)
        ? { ...claim, crossCheck: "confirmed" }
        : {
            ...claim,
            crossCheck: "confirmed",
            support: claim.support === "single" ? "verified" : claim.support,
            confirmedBy: checker,
          };
    default: {
      const finding = kind === "harmless" ? "harmless" : "older than this change";
      const description = paragraphs(claim.description, `The cross-check by ${checker} found it ${finding}: ${proof}`);
      return { ...claim, description, severity: "info", originalSeverity: claim.severity, crossCheck: "downgraded" };
    }
  }
}

function applyRulings(
  findings: readonly Finding[],
  rulings: ReadonlyMap<Finding, Finding | DroppedFinding>,
  same: readonly Pair[],
): Sifted {
  const standing = new Map<string, Finding>();
  const dropped: DroppedFinding[] = [];
  for (const finding of findings) {
    const ruling = rulings.get(finding) ?? finding;
    if ("sources" in ruling) standing.set(finding.id, ruling);
    else dropped.push(ruling);
  }
  for (const [first, second] of same) {
    const [a, b] = [standing.get(first.id), standing.get(second.id)];
    const isEarlier = !findings.some(({ id }) => id === second.id);
    if (a && isEarlier) standing.set(first.id, { ...a, id: second.id });
    if (!a || !b) continue;
    standing.set(first.id, joinFindings([a, b]));
    standing.delete(second.id);
  }
  return { findings: [...standing.values()], dropped };
}
