import type { Claim } from "../../finding/report.ts";

// Not after any comma: "With one item, it is fine" ends a true finding.
const LEAD_IN = String.raw`(?:^|\b(?:so|thus|therefore|hence|actually|however|wait|on (?:a )?(?:closer|second|further) \w+),? )`;
const SUBJECT = String.raw`(?:(?:this|that|it|there|the (?:\w+ )?(?:code|logic|change|behaviou?r|check|implementation))(?: is|'s| looks| seems)(?: actually| in fact| really)?)`;
const NO_PROBLEM = "(?:no|not (?:really |actually )?an?) (?:real |actual )?(?:bug|issue|problem|defect|concern)s?";
const VERDICT = [
  `${SUBJECT} (?:fine|correct|ok|okay|safe|a false positive)`,
  `(?:${SUBJECT} )?${NO_PROBLEM}`,
  "no (?:change|action|fix)s? (?:is |are )?(?:needed|required|necessary)",
  "never ?mind|false alarm|lgtm|looks good(?: to me)?|(?:please )?(?:disregard|ignore) this(?: finding)?",
  "(?:i )?(?:retract|withdraw)(?:ing)?(?: this| it)?(?: finding)?",
].join("|");

// It must end the text: "this is fine until the list is empty" retracts nothing.
const RETRACTION = new RegExp(`${LEAD_IN}(?:${VERDICT})(?: here| found| after all| as (?:is|written))?[.!]*$`, "i");

const lastSentence = (text: string): string =>
  text
    .trim()
    .slice(-400)
    .split(/(?<=[.!?])\s+/)
    .at(-1) ?? "";

/** Models think aloud, and sometimes end by taking the finding back. Words only raise the suspicion; the cross-check decides. */
export const seemsRetracted = ({ title, description }: Claim): boolean =>
  [title, description].some((text) => RETRACTION.test(lastSentence(text)));
