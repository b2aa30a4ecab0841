import { shorten } from "../../../base/text/text.ts";
import { paragraphs } from "../../prompts/compose.ts";
import { shownPath } from "../../source/hunks.ts";
import { isForAll, type Rule } from "./load-rules.ts";
import { describeScope } from "./team-rules.ts";

/** `cut` are the rules that were shortened or left out. A shortened rule is in `sent` too. */
export type FittedRules = Readonly<{ text: string; sent: readonly Rule[]; cut: readonly Rule[] }>;

/** A rule cut to fewer characters than this says too little, so it is left out instead. */
const SMALLEST_SHARE = 1000;
const LONGEST_FILE_LIST = 120;

/** Names the files that it covers if they are few, as a model would misread some globs. */
function headingOf(rule: Rule, paths: readonly string[]): string {
  const covered = paths.filter(rule.covers).map(shownPath).join(", ");
  const scope = covered.length > LONGEST_FILE_LIST ? describeScope(rule) : covered;
  const traits = [
    rule.reader === "review" ? "rule" : "notes for agents",
    rule.severity,
    !isForAll(rule) && `only for ${scope}`,
  ];
  return `From ${shownPath(rule.file)} (${traits.filter(Boolean).join("; ")}):\n`;
}

/** As much of the rules as fits into `room` characters. Rules for a review go before notes for agents. */
export function fitRules(rules: readonly Rule[], paths: readonly string[], room: number): FittedRules {
  const texts = new Map<Rule, string>();
  const cut: Rule[] = [];
  let left = room;
  for (const reader of ["review", "agent"]) {
    // Shortest first, each within its share of what is left, so that one long file cannot push out the others.
    const own = rules.filter((rule) => rule.reader === reader).sort((a, b) => a.text.length - b.text.length);
    for (const [index, rule] of own.entries()) {
      const whole = headingOf(rule, paths) + rule.text;
      const share = Math.floor(Math.min(left, Math.max(SMALLEST_SHARE, left / (own.length - index))));
      if (whole.length > share) cut.push(rule);
      if (whole.length > share && share < Math.min(SMALLEST_SHARE, room)) continue;
      texts.set(rule, shorten(whole, share));
      left -= Math.min(whole.length, share);
    }
  }
  return { text: paragraphs(...texts.values()), sent: [...texts.keys()], cut };
}
