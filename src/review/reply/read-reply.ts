import type { Claim } from "../../report/report.ts";
import { doubtAbout } from "./empty-review.ts";
import { type Fields, fieldsOf, isObject, isPlaceholder, textOf } from "./fields.ts";
import { findAnswers, findJson, sample } from "./find-json.ts";
import { readClaim } from "./read-claim.ts";

/** `malformed` holds a reason for each finding that could not be read. */
type Reply = Readonly<{ summary: string; claims: Claim[]; malformed: string[] }>;
type Reading = Reply | Readonly<{ failure: string }>;

const LIST_KEYS = ["findings", "comments", "issues"];

/** Tolerant of form, strict on substance: a reply that is not a failure is a review. */
export function readReply(text: string): Reading {
  const found = findAnswers(text, isAnswer);
  if ("failure" in found) return found;
  const reviews = found.answers.filter((answer) => !isLoneFinding(answer));
  if (reviews.length === 0) return readAnswer(found.answers);

  const readings = reviews.map(readAnswer);
  const final = readings.at(-1) as Reading;
  if ("claims" in final && !hasClaims(final) && readings.some(hasClaims)) {
    return { failure: "The reply holds two answers, one with findings and one without." };
  }
  return final;
}

const hasClaims = (reading: Reading): boolean => "claims" in reading && reading.claims.length > 0;

const hasList = (fields: Fields): boolean => LIST_KEYS.some((key) => fields.has(key));

/** Models sometimes wrap their answer, as in `{"review": {…}}`. */
function unwrap(value: unknown): Fields {
  const fields = fieldsOf(value);
  return hasList(fields) || fields.has("error") ? fields : ([...fields.values()].map(fieldsOf).find(hasList) ?? fields);
}

function isLoneFinding(value: unknown): boolean {
  const fields = fieldsOf(value);
  if (hasList(fields) || fields.has("error")) return false;
  const claim = readClaim(value);
  return "title" in claim && claim.file !== null;
}

function isAnswer(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0 || value.some((entry) => "title" in readClaim(entry));
  const fields = unwrap(value);
  return hasList(fields) || fields.has("summary") || fields.has("error") || isLoneFinding(value);
}

function readAnswer(answer: unknown): Reading {
  const fields = unwrap(answer);
  const summary = textOf(fields, "summary") ?? "";
  const entries = Array.isArray(answer) ? answer : entriesOf(fields);
  const read = entries?.map(readClaim) ?? [];
  const claims = read.filter((claim) => "title" in claim);
  const malformed = read.flatMap((claim, index) =>
    "malformed" in claim ? [`Finding ${index + 1} of the reply ${claim.malformed}.`] : [],
  );
  if (claims.length > 0) return { summary, claims, malformed };

  const error = fields.get("error") || textOf(fields, "refusal");
  if (error) return { failure: `The reply is an error: ${sample(describeError(error))}` };
  const status = textOf(fields, "status") ?? "";
  if (/^(fail|error|skip|incomplete|partial|checks-only)/i.test(status)) {
    return { failure: `The reply gives its status as ${sample(status)}.` };
  }
  if (malformed.length > 0) return { failure: `None of the reply's findings can be read. ${malformed[0]}` };
  if (isPlaceholder(summary)) return { failure: "The reply repeats the example of the reply format." };
  const doubt = doubtAbout(summary);
  if (doubt) return { failure: `${doubt}: ${sample(summary)}` };
  if (!entries) return { failure: `The reply has no list of findings${summary ? `: ${sample(summary)}` : "."}` };
  return { summary, claims, malformed };
}

function entriesOf(fields: Fields): unknown[] | undefined {
  const lists = LIST_KEYS.map((key) => listOf(fields.get(key)));
  return lists.find((list) => list?.length) ?? lists[LIST_KEYS.findIndex((key) => fields.has(key))];
}

/** Besides a list: one finding on its own, or the list written as a string of JSON. */
function listOf(value: unknown): unknown[] | undefined {
  if (isObject(value)) return [value];
  if (typeof value !== "string") return Array.isArray(value) ? value : undefined;
  const inner = findJson(value, Array.isArray);
  return "value" in inner ? (inner.value as unknown[]) : undefined;
}

const describeError = (error: unknown): string =>
  typeof error === "string" ? error : (textOf(fieldsOf(error), "message", "type", "code") ?? "no cause given");
