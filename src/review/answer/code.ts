import { groupBy } from "../../base/collections.ts";
import { shorten } from "../../base/text/text.ts";
import type { KnownFinding } from "../../finding/identity/follow.ts";
import { estimateTokens } from "../../reviewers/reviewer.ts";
import { namesInProse, placesNamedBy, renderClaimedCode } from "../cross-check/claims.ts";
import { definitionsFor } from "../gather/leads/definitions-for.ts";
import { piecesOf } from "../panel/batches.ts";
import { paragraphs, section } from "../prompts/compose.ts";
import type { Session } from "../session.ts";
import { shownPath } from "../source/hunks.ts";

type Reading = Pick<Session, "source" | "selection" | "request">;

const DEFINITION_TOKENS = 2500;

/** The code that a question needs: the finding's, or else the change, and whatever the question names or cites. */
export async function showCode(
  reading: Reading,
  finding: KnownFinding | undefined,
  question: string,
  room: number,
): Promise<string> {
  const { file = null, line, endLine, alsoAt = [], title = "", description = "" } = finding ?? {};
  const own = file ? [{ file, line: line ?? 1, endLine: endLine ?? line ?? 1 }] : [];
  const cited = [question, description]
    .flatMap((text) => placesNamedBy({ file, description: text, alsoAt }))
    .map((place) => ({ ...place, endLine: place.line }));
  const files = await reading.source.show([...own, ...cited].map((place) => place.file));
  const listings = [...groupBy([...own, ...cited], (place) => files.get(place.file))];
  const code = paragraphs(...listings.map(([shown, places]) => shown && renderClaimedCode(shown, places)));
  const definitions = await definitionsFor(reading, {
    lines: own,
    names: namesInProse(`${shorten(question, 4000)} ${title} ${description}`),
    tokens: Math.min(DEFINITION_TOKENS, room / 4),
  });
  return paragraphs(
    finding ? "" : await showChange(reading, question, room - estimateTokens(code + definitions)),
    section("The code", code),
    section("Definitions", definitions),
  );
}

/** As many files as fit: first those that the question names, then the riskiest. */
async function showChange({ source, selection }: Reading, question: string, room: number): Promise<string> {
  const isNamed = ({ path }: { path: string }): number => Number(question.includes(path.replace(/.*\//, "")));
  const diffs = selection.diffs.toSorted((a, b) => isNamed(b) - isNamed(a));
  const [shown, leftOut]: [string[], string[]] = [[], []];
  let left = room;
  for (const { diff, text } of piecesOf(await Promise.all(diffs.map(source.maskDiff)))) {
    if (estimateTokens(text) > left) leftOut.push(shownPath(diff.path));
    else {
      left -= estimateTokens(text);
      shown.push(text);
    }
  }
  return paragraphs(
    section("The change", paragraphs(...shown)),
    section("Changed files that are not shown", shorten(leftOut.join("\n"), 2000)),
  );
}
