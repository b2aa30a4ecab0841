import { unique } from "../../base/collections.ts";
import { shorten } from "../../base/text/text.ts";
import type { Claim } from "../../finding/report.ts";
import { askReviewer } from "../../review/ask.ts";
import { closedObject, paragraphs, section } from "../../review/prompts/compose.ts";
import { fieldsOf } from "../../review/reply/fields.ts";
import { findJson } from "../../review/reply/find-json.ts";
import type { Seat } from "../../reviewers/reviewer.ts";
import { yesOrNo } from "../../settings/options/option.ts";
import INSTRUCTIONS from "./judge.md";
import type { Matcher, Pair } from "./matching.ts";
import type { OpenCase } from "./trials.ts";

const LONGEST_ACCOUNT = 1500;

const SCHEMA = closedObject({
  pairs: { type: "array", items: closedObject({ pair: { type: "integer" }, same: { type: "boolean" } }) },
});

const accountOf = ({ title, description }: Pick<Claim, "title" | "description">): string =>
  shorten(`${title}\n${description}`.trim(), LONGEST_ACCOUNT);

// It names no reviewer, so a judge cannot favour its own findings.
const textOf = ({ defect, finding }: Pair): string =>
  `Known defect:\n${accountOf(defect)}\n\nFinding:\n${accountOf(finding)}`;

/** Asks a model about all pairs of one change in one call, through the same cache and timeout as a review. */
export async function askJudge(
  openCase: OpenCase,
  judge: Seat,
  pairs: readonly Pair[],
): Promise<Matcher | { failure: string }> {
  const texts = unique(pairs.map(textOf));
  const config = { ...openCase.config, settings: { ...openCase.config.settings, cache: true } };
  const outcome = await askReviewer<{ same: boolean[] }>({ ...openCase, config, seat: judge }, async ({ masker }) => {
    const shown = await Promise.all(texts.map(async (text, at) => section(`Pair ${at + 1}`, await masker.mask(text))));
    const read = (reply: string): ReturnType<typeof readRulings> => readRulings(reply, texts.length);
    return { instructions: INSTRUCTIONS, prompt: paragraphs(...shown), schema: SCHEMA, read };
  });
  if ("failure" in outcome) return { failure: outcome.failure.reason };
  return (pair) => outcome.reply.same[texts.indexOf(textOf(pair))] ?? false;
}

function readRulings(reply: string, count: number): { same: boolean[] } | { failure: string } {
  const found = findJson(reply, (value) => Array.isArray(fieldsOf(value).get("pairs")));
  if ("failure" in found) return found;
  const entries = (fieldsOf(found.value).get("pairs") as unknown[]).map(fieldsOf);
  const rulings = new Map(entries.map((entry) => [Number(entry.get("pair")), yesOrNo.read(entry.get("same"))]));
  const same = Array.from({ length: count }, (_, index) => rulings.get(index + 1));
  return same.every((ruling) => ruling !== undefined) ? { same } : { failure: "The reply leaves out a pair." };
}
