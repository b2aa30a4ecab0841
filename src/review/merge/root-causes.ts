import { groupBy, unique } from "../../base/collections.ts";
import { findingOf } from "../../finding/finding.ts";
import { followFindings, type KnownFinding, markFindings } from "../../finding/identity/follow.ts";
import { identify } from "../../finding/identity/identity.ts";
import type { Break } from "../../finding/impact.ts";
import { CHECKS, type Finding, type Place } from "../../finding/report.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import { findingAt } from "../ground/ground.ts";
import type { ReviewRequest } from "../request.ts";
import type { Session } from "../session.ts";
import type { ShownFile } from "../source/hunks.ts";
import { joinAt } from "./join.ts";

type Cause = Break["cause"];

const MOST_FIXES_TOLD = 5;

const covers = ({ file, line, endLine }: Finding, place: Place): boolean =>
  file === place.file && (line ?? 0) <= place.line && place.line <= (endLine ?? line ?? 0);

const knownTo = ({ earlier = [], dismissed = [], keepApart = [] }: ReviewRequest): KnownFinding[] => [
  ...earlier,
  ...dismissed,
  ...keepApart,
];

/**
 * The calls and imports that one changed definition broke, as one finding: on that definition, or on the first of them
 * if it is gone. A lone call stays as it is, unless a reviewer or an earlier review reported the definition.
 */
export async function joinBrokenCallers(
  { source, request }: Session,
  findings: readonly Finding[],
  breaks: readonly Break[],
): Promise<Finding[]> {
  const keyOf = ({ file, line, title }: Pick<Finding, "file" | "line" | "title">): string =>
    JSON.stringify([file, line, title]);
  const causes = new Map(breaks.map((broken) => [keyOf(broken), broken.cause]));
  const broken = findings.flatMap((call) => {
    const cause = call.support === "checked" && causes.get(keyOf(call));
    return cause ? { call, cause } : [];
  });
  const apart = await findKnownAlone(
    request,
    broken.map(({ call }) => call),
  );
  const files = await source.show(breaks.flatMap(({ cause }) => cause.file));
  const free = broken.filter(({ call }) => !apart.has(call));
  let joined = [...findings];
  for (const group of groupBy(free, ({ cause }) => keyOf(cause)).values()) {
    const calls = group.map(({ call }) => call);
    const [first] = calls;
    // Calls may lack different arguments, and the longest account names the most.
    const [cause] = group.map(({ cause }) => cause).sort((a, b) => b.description.length - a.description.length);
    if (!first || !cause) continue;
    const accounts = joined.filter(
      (other) =>
        other.support !== "checked" &&
        covers(other, { file: cause.file, line: cause.line ?? 0 }) &&
        other.alsoAt.some((place) => calls.some((call) => covers(call, place))),
    );
    const parts = [...calls, ...accounts];
    if (parts.length === 1 && !knownTo(request).some(({ title }) => title === cause.title)) continue;
    const root = withFixes(rootOf(cause, first, files.get(cause.file)), parts);
    const whole = joinAt(root, parts);
    // The check's title for each call would read as a further problem.
    const sources = whole.sources.filter(({ reviewer, title }) => reviewer !== CHECKS || title === cause.title);
    joined = [...joined.filter((finding) => !parts.includes(finding)), { ...whole, sources }];
  }
  return joined;
}

/** The calls that have a thread or a dismissal of their own. In a group, they would seem fixed or come back. */
async function findKnownAlone(request: ReviewRequest, calls: readonly Finding[]): Promise<Set<Finding>> {
  const known = knownTo(request).filter(({ alsoAt = [] }) => alsoAt.length === 0);
  if (calls.length === 0 || known.length === 0) return new Set();
  const code = codeAfter(request.change);
  const [marked, followed] = await Promise.all([
    markFindings(code, calls),
    followFindings(code, known, unique(calls.flatMap(({ file }) => file ?? []))),
  ]);
  const { findings } = identify(marked, followed, (old) => request.earlier?.some(({ id }) => id === old.id) ?? false);
  return new Set(calls.filter((_, index) => known.some(({ id }) => id === findings[index]?.id)));
}

function rootOf({ file, line, title, description }: Cause, first: Finding, shown: ShownFile | undefined): Finding {
  if (line === null) return { ...findingOf({ ...first, title }, CHECKS, null), excerpt: first.excerpt };
  const impact = "Those calls no longer compile, or fail when they run.";
  const claim = { ...first, file, title, description, impact, quote: null, fix: null };
  return findingAt({ ...claim, reviewer: CHECKS, lens: null }, shown, { line, endLine: line });
}

/** A finding has one fix, for its own line. Reviewers' fixes for its other places go into its text. */
function withFixes(root: Finding, parts: readonly Finding[]): Finding {
  const offers = parts.filter(({ fix }) => fix !== null);
  const isAtRoot = ({ file, line }: Finding): boolean => file === root.file && line === root.line;
  const { endLine, quote, fix, excerpt } = offers.find(isAtRoot) ?? root;
  const others = offers
    .filter((offer) => !isAtRoot(offer))
    .slice(0, MOST_FIXES_TOLD)
    .map(({ file, line, fix }) => `A reviewer's fix for ${file}:${line}:\n\n\`\`\`\n${fix}\n\`\`\``);
  return { ...root, endLine, quote, fix, excerpt, description: [root.description, ...others].join("\n\n") };
}
