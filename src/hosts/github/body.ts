import { countOf } from "../../base/text.ts";

/** The most characters that GitHub takes in a comment, a review, an issue or a pull request. */
export const BODY_LIMIT = 65_536;

const NOTICE_ROOM = 200;

/**
 * Joins blocks of Markdown, each whole in itself. Past the limit, blocks of `parts` are left out, so no fence or tag is
 * left open, and the body says so. `head` and `tail` always stay.
 */
export function fitBody(
  body: Readonly<{ head?: readonly string[]; parts: readonly string[]; tail?: readonly string[] }>,
  limit = BODY_LIMIT,
): string {
  const { head = [], parts, tail = [] } = body;
  const join = (middle: readonly string[]): string => [...head, ...middle, ...tail].filter(Boolean).join("\n\n");
  const whole = join(parts);
  if (whole.length <= limit) return whole;

  let room = limit - join([]).length - NOTICE_ROOM;
  const kept = parts.filter((part) => {
    const fits = part.length + 2 <= room;
    if (fits) room -= part.length + 2;
    return fits;
  });
  const leftOut = countOf(parts.length - kept.length, "part");
  return join([...kept, `*Shortened to fit GitHub's size limit: ${leftOut} left out.*`]);
}
