import { groupBy } from "../../base/collections.ts";
import { countOf } from "../../base/text.ts";
import type { Break } from "../../finding/impact.ts";
import { CHECKS, type Finding, type Place } from "../../finding/report.ts";
import { findingAt } from "../ground/ground.ts";
import type { Session } from "../session.ts";
import { joinAt } from "./join.ts";

type Cause = Break["cause"];

const covers = ({ file, line, endLine }: Finding, place: Place): boolean =>
  file === place.file && (line ?? 0) <= place.line && place.line <= (endLine ?? line ?? 0);

/**
 * The calls and imports that one changed definition broke, as one finding on that definition. A lone call stays where it
 * is, unless a reviewer or an earlier review put it there.
 */
export async function joinBrokenCallers(
  { source, request }: Session,
  findings: readonly Finding[],
  breaks: readonly Break[],
): Promise<Finding[]> {
  const causes = new Map(breaks.map(({ file, line, title, cause }) => [[file, line, title].join("\0"), cause]));
  const causeOf = ({ id, file, line, title, support }: Finding): Cause | undefined =>
    support === "checked" && !request.dismissed?.some((known) => known.id === id)
      ? causes.get([file, line, title].join("\0"))
      : undefined;
  const files = await source.show(breaks.flatMap(({ cause }) => cause.file));
  let joined = [...findings];
  for (const calls of groupBy(findings, (finding) => JSON.stringify(causeOf(finding))).values()) {
    const [first] = calls;
    const cause = first && causeOf(first);
    if (!cause) continue;
    const { file, line, title } = cause;
    const description = `${cause.description} That breaks ${countOf(calls.length, "place")} in the code.`;
    const claim = {
      ...first,
      file,
      title,
      description,
      impact: "That code no longer compiles, or fails when it runs.",
      fix: null,
    };
    const root = line === null ? first : findingAt(claim, files.get(file), { line, endLine: line }, CHECKS, null);
    const accounts = joined.filter(
      (other) =>
        other.support !== "checked" &&
        covers(other, { file, line: line ?? 0 }) &&
        other.alsoAt.some((place) => calls.some((call) => covers(call, place))),
    );
    if (calls.length + accounts.length === 1 && !request.earlier?.some(({ id }) => id === root.id)) continue;
    const parts = new Set([...calls, ...accounts]);
    joined = [...joined.filter((finding) => !parts.has(finding)), joinAt(root, [...parts])];
  }
  return joined;
}
