import { oneLine } from "../../base/text/text.ts";
import { droppedAs } from "../../finding/finding.ts";
import { type DroppedFinding, type Finding, isAtLeast, votersOf } from "../../finding/report.ts";
import { ruleNamedBy } from "../gather/rules/rule-use.ts";
import { anchorQuote, wasAdded } from "../ground/anchor.ts";
import type { KeptAndDropped } from "../ground/ground.ts";
import { locateQuote } from "../ground/locate-quote.ts";
import { candidatePaths } from "../ground/resolve-path.ts";
import { joinAt, joinFindings } from "../merge/join.ts";
import type { Pair } from "../merge/recognise.ts";
import { paragraphs } from "../prompts/compose.ts";
import type { Session } from "../session.ts";
import type { Verdict } from "./read-verdicts.ts";

/** What the cross-check decided. Each of `repeats` is a finding's id, and the id of one with the same root cause. */
export type Decisions = Readonly<{
  judged: readonly (readonly [id: string, Finding | DroppedFinding])[];
  samePairs: readonly Pair[];
  repeats: readonly (readonly [id: string, of: string])[];
}>;

/** The finding after its verdict. To drop or downgrade it, the verdict must quote a real line of code. */
export async function judge(
  session: Session,
  claim: Finding,
  verdict: Verdict | undefined,
  checker: string,
): Promise<Finding | DroppedFinding> {
  if (!verdict) return { ...claim, crossCheck: "failed" };
  const judged = await applyVerdict(session, claim, verdict, checker);
  // A downgrade tells its reason in the description, and a verdict that is not backed has none worth reading.
  const isTold = "sources" in judged && ["confirmed", "unsure"].includes(judged.crossCheck ?? "") && verdict.reason;
  return isTold ? { ...judged, crossCheckNote: { reviewer: checker, reason: oneLine(verdict.reason, 1000) } } : judged;
}

async function applyVerdict(
  session: Session,
  claim: Finding,
  verdict: Verdict,
  checker: string,
): Promise<Finding | DroppedFinding> {
  const { kind, reason, quote = "", severity = claim.severity } = verdict;
  if (kind === "unsure") return { ...claim, crossCheck: "unsure" };
  // The team has said that a breach matters, and perhaps how much.
  const rule = ruleNamedBy(claim, session.briefing.rules);
  if (rule && (kind === "harmless" || (kind === "confirmed" && rule.severity))) return confirmed(claim, checker);
  if (kind === "confirmed") {
    if (isAtLeast(severity, claim.severity)) return confirmed({ ...claim, severity }, checker);
    const isLowered = await isBacked(session, claim, verdict);
    return confirmed(isLowered ? { ...claim, severity, originalSeverity: claim.severity } : claim, checker);
  }
  if (!(await isBacked(session, claim, verdict))) return { ...claim, crossCheck: "failed" };
  const proof = `${oneLine(reason, 400)} See \`${oneLine(quote, 160)}\`.`.trim();
  if (kind === "refuted") return droppedAs(claim, "refuted", `refuted by ${checker}: ${proof}`);
  const finding = kind === "harmless" ? "harmless" : "older than this change";
  const description = paragraphs(claim.description, `The cross-check by ${checker} found it ${finding}: ${proof}`);
  return { ...claim, description, severity: "info", originalSeverity: claim.severity, crossCheck: "downgraded" };
}

function confirmed(claim: Finding, checker: string): Finding {
  if (votersOf(claim).includes(checker)) return { ...claim, crossCheck: "confirmed" };
  const support = claim.support === "single" ? "verified" : claim.support;
  return { ...claim, crossCheck: "confirmed", support, confirmedBy: checker };
}

/** A verdict against a finding needs a line that exists, not a bracket or a word of one. */
async function isBacked(
  { source, request }: Session,
  claim: Finding,
  { kind, file, quote = "" }: Verdict,
): Promise<boolean> {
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

export function applyDecisions(findings: readonly Finding[], decisions: readonly Decisions[]): KeptAndDropped {
  const outcomes = new Map(decisions.flatMap(({ judged }) => judged));
  const kept = new Map<string, Finding>();
  const dropped: DroppedFinding[] = [];
  for (const finding of findings) {
    const outcome = outcomes.get(finding.id) ?? finding;
    if ("sources" in outcome) kept.set(finding.id, outcome);
    else dropped.push(outcome);
  }
  const joinedInto = new Map<string, string>();
  /** The finding that now stands for this one. */
  function rootOf(id: string): string {
    const next = joinedInto.get(id);
    return next === undefined ? id : rootOf(next);
  }
  function join(keptId: string, otherId: string, both: (a: Finding, b: Finding) => Finding): void {
    const [a, b] = [kept.get(keptId), kept.get(otherId)];
    if (!a || !b || a === b) return;
    kept.set(keptId, both(a, b));
    kept.delete(otherId);
    joinedInto.set(otherId, keptId);
  }
  for (const [first, second] of decisions.flatMap(({ samePairs }) => samePairs)) {
    const finding = kept.get(first.id);
    const isEarlier = !findings.some(({ id }) => id === second.id);
    if (finding && isEarlier) kept.set(first.id, { ...finding, id: second.id });
    else join(first.id, second.id, (a, b) => joinFindings([a, b]));
  }
  for (const [id, of] of decisions.flatMap(({ repeats }) => repeats)) {
    // A finding that stands is never folded into a slighter one, whose text says why it does not matter.
    if (kept.get(rootOf(of))?.severity !== "info") join(rootOf(of), id, (a, b) => joinAt(a, [b]));
  }
  return { findings: [...kept.values()], dropped };
}
