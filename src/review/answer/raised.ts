import { shorten } from "../../base/text/text.ts";
import type { KnownFinding } from "../../finding/identity/follow.ts";
import { type Asked, askReviewer, type Request } from "../ask.ts";
import type { Outcome } from "../calls/call.ts";
import { describeClaim } from "../cross-check/claims.ts";
import { closedObject, fill, paragraphs, section } from "../prompts/compose.ts";
import RAISED from "../prompts/raised.md";
import READING from "../prompts/reading.md";
import { fieldsOf } from "../reply/fields.ts";
import { findJson } from "../reply/find-json.ts";

const LONGEST_COMMENT = 1500;

/** For each pair, whether the person's comment already raises the finding's problem. */
export const askIfRaised = (
  request: Request,
  pairs: readonly Readonly<{ finding: KnownFinding; comment: string }>[],
): Promise<Asked<Outcome<boolean[]>>> =>
  askReviewer<boolean[]>(request, async ({ masker }) => {
    const sections = pairs.map(async ({ finding, comment }, index) => {
      const said = shorten(await masker.mask(comment), LONGEST_COMMENT);
      return section(`Pair ${index + 1}`, `${await masker.mask(describeClaim(finding))}\n\nThe comment:\n${said}`);
    });
    return {
      instructions: fill(RAISED, { reading: READING }),
      prompt: paragraphs(...(await Promise.all(sections))),
      schema: closedObject({ raised: { type: "array", items: { type: "integer" } } }),
      read(text) {
        const found = findJson(text, (value) => Array.isArray(fieldsOf(value).get("raised")));
        if ("failure" in found) return found;
        const numbers = [fieldsOf(found.value).get("raised")].flat().map(Number);
        return pairs.map((_, index) => numbers.includes(index + 1));
      },
    };
  });
