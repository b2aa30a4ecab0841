import { countOf } from "../../base/text/text.ts";
import { reportsProblems, saysNotRead } from "./empty-review.ts";
import { type Fields, fieldsOf, isObject, isPlaceholder, textOf } from "./fields.ts";
import { findAnswers, findJson, sample } from "./find-json.ts";
import { type ReplyClaim, readClaim } from "./read-claim.ts";

/** `malformed` holds a reason for each finding that could not be read. */
export type ReviewReply = Readonly<{ summary: string; claims: ReplyClaim[]; malformed: string[] }>;
/** `partial` holds the findings of a reviewer that could read only some of the code. */
type ReadResult = ReviewReply | Readonly<{ failure: string; partial?: ReviewReply }>;

const LIST_KEYS = ["findings", "comments", "issues"];
const MAX_FINDINGS = 25_000;

/** Accepts many shapes of JSON, but fails a reply that does not show that the code was reviewed. */
export function readReply(text: string): ReadResult {
  const found = findAnswers(text, isAnswer);
  if ("failure" in found) return found;
  const reviews = found.answers.filter((answer) => !isLoneFinding(answer));
  if (reviews.length === 0) return readAnswer(found.answers, found.prose);

  const readings = reviews.map((answer) => readAnswer(answer, found.prose));
  const final = readings.at(-1) as ReadResult;
  if ("claims" in final && !hasClaims(final) && readings.some(hasClaims)) {
    return { failure: "The reply holds two answers, one with findings and one without." };
  }
  return final;
}

const hasClaims = (reading: ReadResult): boolean => "claims" in reading && reading.claims.length > 0;

const hasList = (fields: Fields): boolean => LIST_KEYS.some((key) => fields.has(key));

/** Models sometimes wrap their answer, as in `{"review": {…}}`. */
function unwrap(value: unknown): Fields {
  const fields = fieldsOf(Array.isArray(value) && value.length === 1 && hasList(fieldsOf(value[0])) ? value[0] : value);
  return hasList(fields) || fields.get("error") ? fields : ([...fields.values()].map(fieldsOf).find(hasList) ?? fields);
}

function isLoneFinding(value: unknown): boolean {
  const fields = fieldsOf(value);
  if (hasList(fields) || fields.get("error")) return false;
  const claim = readClaim(value);
  return "title" in claim && claim.file !== null;
}

function isAnswer(value: unknown): boolean {
  const fields = unwrap(value);
  if (hasList(fields)) return true;
  if (Array.isArray(value)) return value.length === 0 || value.some((entry) => "title" in readClaim(entry));
  return fields.has("summary") || fields.has("outcome") || Boolean(fields.get("error")) || isLoneFinding(value);
}

/** The end of a sentence about a reply, with the reply's own summary if it has one. */
const quoting = (summary: string): string => (summary ? `: ${sample(summary)}` : ".");

function readAnswer(answer: unknown, prose: string): ReadResult {
  const fields = unwrap(answer);
  const summary = textOf(fields, "summary") ?? "";
  const entries = Array.isArray(answer) && !hasList(fields) ? answer : entriesOf(fields);
  if (entries && entries.length > MAX_FINDINGS) {
    return { failure: `The reply is past the limit of ${countOf(MAX_FINDINGS, "finding")}.` };
  }
  const read = readClaims(entries ?? []);
  const claims = read.filter((claim) => "title" in claim);
  const malformed = read.flatMap((claim, index) =>
    "malformed" in claim ? [`Finding ${index + 1} of the reply ${claim.malformed}.`] : [],
  );
  const outcome = textOf(fields, "outcome")?.toLowerCase();
  if (outcome === "unreadable") {
    const failure = `The reviewer says that it could not read the code${quoting(summary)}`;
    return claims.length > 0 ? { failure, partial: { summary, claims, malformed } } : { failure };
  }
  if (claims.length > 0) return { summary, claims, malformed };
  if (fields.has("findings") && fieldsOf(fields.get("findings")).has("items")) {
    return { failure: "The reply repeats the schema of the reply format." };
  }
  if (malformed.length > 0) return { failure: `None of the reply's findings can be read. ${malformed[0]}` };
  const failure = whyNotClean(fields, outcome, summary, prose);
  if (failure) return { failure };
  if (!entries) return { failure: `The reply has no list of findings${quoting(summary)}` };
  return { summary, claims, malformed };
}

/** Beside a proper finding, a bare sentence in the list is one more. Alone, it may be a remark of any kind. */
function readClaims(entries: readonly unknown[]): ReturnType<typeof readClaim>[] {
  const read = entries.map(readClaim);
  if (!read.some((claim) => "title" in claim)) return read;
  return read.map((claim, at) => (typeof entries[at] === "string" ? readClaim({ description: entries[at] }) : claim));
}

/** Why an answer without findings is no clean review, if it is not. */
function whyNotClean(fields: Fields, outcome: string | undefined, summary: string, prose: string): string | undefined {
  if (outcome && outcome !== "clean") {
    return `The reply's outcome is ${sample(outcome)}, but it lists no finding${quoting(summary)}`;
  }
  const error = fields.get("error") || textOf(fields, "refusal");
  if (error) return `The reply is an error: ${sample(describeError(error))}`;
  const status = textOf(fields, "status") ?? "";
  if (/^(fail|error|skip|incomplete|partial|checks-only)/i.test(status))
    return `The reply's status is ${sample(status)}.`;
  if (isPlaceholder(summary)) return "The reply repeats the example of the reply format.";
  if ([...fields.values()].flat().some(isLoneFinding)) return "The reply has findings outside its list of findings.";
  const admission = [summary, prose].find(saysNotRead);
  if (admission) return `The reviewer says that it did not review the code: ${sample(admission)}`;
  // Prose may weigh a problem and let it go; where there is a summary, that is the verdict.
  const verdict = summary || prose;
  return reportsProblems(verdict) ? `The reply reports problems, but lists no finding: ${sample(verdict)}` : undefined;
}

function entriesOf(fields: Fields): unknown[] | undefined {
  const lists = LIST_KEYS.map((key) => listOf(fields.get(key)));
  const [first, ...others] = lists.filter((list) => list?.length);
  if (!first) return lists[LIST_KEYS.findIndex((key) => fields.has(key))];
  return [...first, ...others.flat().filter(isLoneFinding)];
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
