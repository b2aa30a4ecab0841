import { unique } from "../../../base/collections.ts";
import type { Finding, Report } from "../../../finding/report.ts";
import type { FittedRules } from "./fit-rules.ts";
import type { Rule } from "./load-rules.ts";
import { someOf } from "./team-rules.ts";

/** The rule that a finding names, if it exists and covers the finding's file. Models shorten a path, or add words to it. */
export function ruleNamedBy({ rule: name, file, alsoAt }: Finding, rules: readonly Rule[]): Rule | undefined {
  if (!name) return undefined;
  const places = [file ?? "", ...alsoAt.map((place) => place.file)];
  const covering = rules.filter(({ covers }) => places.some(covers));
  const written = name
    .split(/[\s`"'(),:#]+/)
    .filter(Boolean)
    .map((word) => word.replace(/^\.?\//, ""));
  const isNamed = ({ file }: Rule): boolean => name === file || written.includes(file);
  if (rules.some(isNamed)) return covering.find(isNamed);
  return covering.find(({ file }) =>
    [file, file.replace(/\.\w+$/, "")].some((path) => `/${path}`.endsWith(`/${written[0]}`)),
  );
}

/** A finding gets its rule's severity. One that names a rule which does not cover it must stand without that rule. */
export const applyRules = (findings: readonly Finding[], rules: readonly Rule[]): Finding[] =>
  findings.map((finding) => {
    const rule = ruleNamedBy(finding, rules);
    const { rule: _, ...plain } = finding;
    return rule ? { ...plain, rule: rule.file, severity: rule.severity ?? finding.severity } : plain;
  });

/** What a report says of the rules in these calls. */
export function reportRules(
  calls: readonly FittedRules[],
): Readonly<{ rules: NonNullable<Report["rules"]>; notices: string[] }> {
  const isSentIn = (rule: Rule, { sent }: FittedRules): boolean => sent.includes(rule);
  const cutWhere = (isSent: boolean): string[] =>
    calls.flatMap((call) => call.cut.filter((rule) => isSentIn(rule, call) === isSent).map(({ file }) => file));
  const cuts = [
    ["shortened", cutWhere(true)],
    ["left out", cutWhere(false)],
  ] as const;
  return {
    rules: unique(calls.flatMap(({ sent }) => sent.map(({ file }) => file)))
      .sort()
      .map((file) => ({ file })),
    notices: cuts
      .filter(([, files]) => files.length > 0)
      .map(
        ([how, files]) =>
          `Rules that were ${how} for lack of room: ${someOf(files)}. Shorten them, or give them narrower paths.`,
      ),
  };
}
