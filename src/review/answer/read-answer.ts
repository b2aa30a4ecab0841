import { closedObject } from "../prompts/compose.ts";
import { fieldsOf, textOf } from "../reply/fields.ts";
import { findJson } from "../reply/find-json.ts";

const OUTCOMES = ["stands", "withdrawn", "no-answer"] as const;
const TEXT_OR_NULL = { type: ["string", "null"] };

/** What the reviewer said, before its evidence is checked. */
export type ClaimedAnswer = Readonly<{
  outcome: (typeof OUTCOMES)[number];
  text: string;
  file: string | undefined;
  quote: string | undefined;
  statement: string | undefined;
}>;

export const ANSWER_SCHEMA = closedObject({
  file: TEXT_OR_NULL,
  quote: TEXT_OR_NULL,
  statement: TEXT_OR_NULL,
  answer: { type: "string" },
  outcome: { type: "string", enum: OUTCOMES },
});

const lettersOf = (text = ""): string => text.toLowerCase().replace(/[^a-z]/g, "");

export function readAnswer(reply: string): ClaimedAnswer | { failure: string } {
  const found = findJson(reply, (value) => fieldsOf(value).has("answer") || fieldsOf(value).has("outcome"));
  if ("failure" in found) return found;
  const fields = fieldsOf(found.value);
  const outcome = OUTCOMES.find((word) => lettersOf(word) === lettersOf(textOf(fields, "outcome"))) ?? "stands";
  const text = textOf(fields, "answer") ?? "";
  if (!text && outcome !== "no-answer") return { failure: "The reply holds no answer." };
  const [file, quote, statement] = ["file", "quote", "statement"].map((key) => textOf(fields, key));
  return { outcome, text, file, quote, statement };
}
