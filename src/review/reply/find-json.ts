import { quietly } from "../../base/errors.ts";
import { parseJson } from "../../base/text/json.ts";
import { collapseSpaces, shorten } from "../../base/text/text.ts";
import { MAX_REPLY_BYTES } from "../../reviewers/reviewer.ts";
import { repairJson } from "./repair-json.ts";
import { type JsonSpan, splitReply } from "./split-reply.ts";

type Failure = Readonly<{ failure: string }>;

// Repair takes more than linear time on some input.
const MAX_REPAIRED_CHARACTERS = 64_000;

const CUT_OFF = "The reply was cut off, or its JSON is broken.";

const TOO_LARGE = `The reply is larger than the limit of ${MAX_REPLY_BYTES / 1e6} MB.`;

/** The start of foreign text, for a message. */
export const sample = (text: string): string => `"${shorten(collapseSpaces(text.trim().slice(0, 400)), 160)}"`;

/** The final answer in a reply, whatever prose, fences and reasoning surround it. */
export function findJson(text: string, isAnswer: (value: unknown) => boolean): { value: unknown } | Failure {
  const found = findAnswers(text, isAnswer);
  return "failure" in found ? found : { value: found.answers.at(-1) };
}

/** Every answer in a reply, in order, and the prose around them. There is at least one. */
export function findAnswers(
  text: string,
  isAnswer: (value: unknown) => boolean,
): { answers: unknown[]; prose: string } | Failure {
  if (Buffer.byteLength(text) > MAX_REPLY_BYTES) return { failure: TOO_LARGE };
  const reply = text.trim();
  if (reply === "") return { failure: "The reply was empty." };
  const parts = splitReply(reply);
  if ("failure" in parts) return parts;
  const { spans, prose } = parts;

  const parse = createParser();
  const parsed = spans.map((span) => ({ span, value: span.isWhole ? parse(span.text) : undefined }));
  const answers = parsed.filter(({ span, value }) => value !== undefined && isAnswer(value) && !isCode(span, reply));
  const lastAnswer = answers.at(-1);
  // An answer before a broken one was a draft.
  const later = parsed.slice(lastAnswer ? parsed.indexOf(lastAnswer) + 1 : 0);
  if (later.some(({ span, value }) => value === undefined && isAttempt(span))) return { failure: CUT_OFF };
  if (lastAnswer) return { answers: answers.map(({ value }) => value), prose };
  return { failure: `The reply holds no answer in the JSON form that was asked for: ${sample(reply)}` };
}

/** Amid prose, `[]` is far more often a piece of code than a verdict. */
const isCode = (span: JsonSpan, reply: string): boolean =>
  span.isInCode ||
  (/^\[\s*\]$/.test(span.text) &&
    !(span.startsLine && /(^|>|```json)\s*(```)?\s*\[\s*\]\s*(```)?$/i.test(reply.slice(-40))));

/** Prose may hold broken scraps of code too, but their keys are seldom quoted. */
const isAttempt = (span: JsonSpan): boolean =>
  span.isWhole ? span.startsLine && /^[[{\s]+"/.test(span.text) : span.startsLine || /^[[{\s]+"/.test(span.text);

/** Only whole spans may come here: repair would close a reply that was cut off, and make it look complete. */
function createParser(): (json: string) => unknown {
  let allowance = MAX_REPAIRED_CHARACTERS;
  return (json) => {
    const value = parseJson(json);
    if (value !== undefined || json.length > allowance) return value;
    allowance -= json.length;
    return quietly(() => JSON.parse(repairJson(json)));
  };
}
