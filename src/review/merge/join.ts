import { groupBy, unique, uniqueBy } from "../../base/collections.ts";
import { byPlace, compareText } from "../../finding/order.ts";
import {
  CONFIDENCES,
  type Finding,
  type Place,
  SEVERITIES,
  type Source,
  type Support,
  votersOf,
} from "../../finding/report.ts";

/** One finding from several about the same problem. Their order does not matter. */
export function joinFindings(findings: readonly Finding[]): Finding {
  const members = findings.toSorted(byMerit);
  const [lead] = members;
  if (!lead) throw new RangeError("There are no findings to join.");
  if (members.length === 1) return lead;

  // A fix replaces its own quote, so the place comes from the same finding as the fix.
  const { file, line, endLine, quote, fix, fixFlaw, deleted, excerpt } = withBestFix(members, lead) ?? lead;
  const sources = sourcesOf(members);
  const voters = votersOf({ sources });
  const confirmers = members.flatMap((member) => member.confirmedBy ?? []);
  const confirmedBy = confirmers.find((name) => !voters.includes(name)) ?? confirmers[0] ?? null;
  const severity = severityOf(members);
  const judged = members.filter(
    (member) => member.crossCheck && (member.severity === severity || !member.originalSeverity),
  );
  const checked = judged.find((member) => member.crossCheck === "confirmed") ?? judged[0];
  const rule = members.find((member) => member.rule && member.severity === severity)?.rule ?? ruleOf(members);
  return {
    ...lead,
    ...(rule && { rule }),
    ...{ file, line, endLine, quote, fix, fixFlaw, deleted, excerpt },
    alsoAt: otherPlaces(
      { file, line, endLine },
      members.flatMap((member) => member.alsoAt),
    ),
    severity,
    confidence: CONFIDENCES.find((level) => members.some((member) => member.confidence === level)) ?? lead.confidence,
    impact: members.find((member) => member.impact)?.impact ?? null,
    support: supportOf(members, voters.length),
    confirmedBy,
    sources,
    crossCheck: checked?.crossCheck ?? null,
    crossCheckNote: checked?.crossCheckNote,
    originalSeverity: checked?.originalSeverity ?? null,
  };
}

/** Findings in several places with one root cause, as the finding at the line to mend. The gravest sets its severity. */
export function joinAt(root: Finding, others: readonly Finding[]): Finding {
  const members = [root, ...others];
  const { confidence, support, confirmedBy, sources } = joinFindings(members);
  const severity = SEVERITIES.find((level) => members.some((member) => member.severity === level)) ?? root.severity;
  const places = members.flatMap(({ file, line, alsoAt }) => [...(file && line ? [{ file, line }] : []), ...alsoAt]);
  const originalSeverity = severity === root.severity ? root.originalSeverity : null;
  const rule = ruleOf(members);
  // Doubt lets a finding through a gate, so doubt about the root must not cover a part that was confirmed.
  const sure = root.crossCheck === "unsure" && others.find(({ crossCheck }) => crossCheck === "confirmed");
  return {
    ...root,
    ...(sure && { crossCheck: sure.crossCheck, crossCheckNote: sure.crossCheckNote }),
    ...(rule && { rule }),
    severity,
    originalSeverity,
    confidence,
    support,
    confirmedBy,
    sources,
    alsoAt: otherPlaces(root, places),
  };
}

/** Each place once and in order, less those within the finding's own lines. */
export function otherPlaces(own: Pick<Finding, "file" | "line" | "endLine">, places: readonly Place[]): Place[] {
  const isOwn = ({ file, line }: Place): boolean =>
    file === own.file && (own.line ?? 0) <= line && line <= (own.endLine ?? own.line ?? 0);
  return [...new Map(places.map((place) => [`${place.line}:${place.file}`, place])).values()]
    .filter((place) => !isOwn(place))
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
}

const ruleOf = (members: readonly Finding[]): string | undefined => members.find((member) => member.rule)?.rule;

const isChecked = (finding: Finding): boolean => finding.support === "checked";

/** Its text then says why it does not matter, which is false of a finding that another account keeps serious. */
const isLowered = (finding: Finding): boolean => finding.originalSeverity !== null;

const precision = ({ file, line, unmatched }: Finding): number =>
  (file === null ? 0 : 4) + (line === null ? 0 : 2) + (unmatched ? 0 : 1);

const completeness = ({ quote, description, impact, title }: Finding): number =>
  [quote, description, impact, title.length <= 100].filter(Boolean).length;

/** Picks whose text is shown. Among findings with a place: a built-in check's, else the most complete and surest. */
const byMerit = (a: Finding, b: Finding): number =>
  precision(b) - precision(a) ||
  Number(isChecked(b)) - Number(isChecked(a)) ||
  Number(isLowered(a)) - Number(isLowered(b)) ||
  completeness(b) - completeness(a) ||
  CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) ||
  Math.abs(a.description.length - 300) - Math.abs(b.description.length - 300) ||
  byPlace(a, b);

/** Equal for fixes that make the same edit, spacing aside. */
export const fixKey = ({ quote, fix }: Finding): string => `${quote ?? ""}\0${fix}`.replace(/\s+/g, "");

/** The fix that most reviewers wrote. Among equals, that of the better account. */
function withBestFix(members: readonly Finding[], lead: Finding): Finding | undefined {
  // A built-in check's place is certain, and a model's fix for other lines must not move it.
  const keepsPlace = (member: Finding): boolean =>
    precision(member) === precision(lead) && (!isChecked(lead) || member.line === lead.line);
  const offers = members.filter((member) => member.fix !== null && keepsPlace(member));
  const alike = groupBy(offers, fixKey);
  const votes = (group: readonly Finding[]): number => unique(group.flatMap(votersOf)).length;
  return [...alike.values()].sort((a, b) => votes(b) - votes(a))[0]?.[0];
}

/** The gravest, unless most of the reviewers call it milder. Neither a built-in check nor a rule is outvoted. */
function severityOf(members: readonly Finding[]): Finding["severity"] {
  const voters = unique(members.flatMap(votersOf));
  const holds = (rank: number): boolean => {
    const grave = members.filter((member) => SEVERITIES.indexOf(member.severity) <= rank);
    return (
      grave.some((member) => isChecked(member) || member.rule) ||
      unique(grave.flatMap(votersOf)).length * 2 >= voters.length
    );
  };
  return SEVERITIES.find((_, rank) => holds(rank)) ?? "info";
}

function supportOf(members: readonly Finding[], voters: number): Support {
  if (members.some(isChecked)) return "checked";
  if (voters > 1) return "agreed";
  return members.some((member) => member.support === "verified") ? "verified" : "single";
}

/** A source that arrives twice, as when a report is merged with itself, is kept once. */
function sourcesOf(members: readonly Finding[]): Source[] {
  const keyOf = ({ reviewer, lens, title }: Source): string => JSON.stringify([reviewer, lens, title]);
  const sources = members.flatMap((member) => member.sources);
  return uniqueBy(sources, keyOf).sort((a, b) => compareText(keyOf(a), keyOf(b)));
}
