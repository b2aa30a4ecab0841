import { collapseSpaces, shorten } from "../../base/text/text.ts";
import type { Claim, Confidence, Place, Severity } from "../../finding/report.ts";
import { type Fields, fieldsOf, isObject, isPlaceholder, meansNothing, textOf } from "./fields.ts";

const TITLE_LENGTH = 120;
const MOST_PLACES = 100;
const DESCRIPTION_KEYS = [
  "description",
  "body",
  "message",
  "comment",
  "text",
  "details",
  "explanation",
  "problem",
  "issue",
  "summary",
];
const LINE_KEYS = ["startline", "linestart", "line", "linenumber", "lineno", "lines"];
const END_LINE_KEYS = ["endline", "lineend"];

const SEVERITY_WORDS: readonly (readonly [Severity, RegExp])[] = [
  ["info", /\b(info\w*|low|minor|nit\w*|note|notice|suggestion|style|trivial|hint|non.?(critical|blocking)|p[34])\b/i],
  ["critical", /\b(critical|high|highest|error|blocker|blocking|fatal|severe|p[01])\b/i],
];

/** `earlier` is the id of the earlier finding that the reviewer says this one repeats. */
export type ReplyClaim = Claim & Readonly<{ earlier: string | null }>;

/** One entry of a reply's findings as a claim, or why it is none. */
export function readClaim(entry: unknown): ReplyClaim | { malformed: string } {
  if (!isObject(entry)) return { malformed: "is not an object" };
  const fields = fieldsOf(entry);
  const description = textOf(fields, ...DESCRIPTION_KEYS);
  const title = textOf(fields, "title") ?? (description && firstSentence(description));
  if (!title) return { malformed: "has neither a title nor a description" };
  const severity = textOf(fields, "severity", "level", "priority") ?? "";
  if (isPlaceholder(title) || /critical\W+warning\W+info/i.test(severity)) {
    return { malformed: "repeats the example of the reply format" };
  }
  const written = fields.get("title");
  const isWritten = typeof written === "string" && written.trim() === title;
  const quote = codeOf(fields.get("quote"));
  return {
    severity: severityOf(severity),
    confidence: confidenceOf(fields.get("confidence")),
    category: textOf(fields, "category")?.toLowerCase() ?? "bug",
    title: isWritten ? written : title,
    description: description ?? "",
    impact: textOf(fields, "impact") ?? null,
    ...placeOf(fields),
    alsoAt: placesIn(fields.get("alsoat")),
    quote: quote?.trim() ? quote : null,
    fix: codeOf(fields.get("fix")),
    ...extrasOf(fields),
    earlier: textOf(fields, "earlier")?.match(/\b[0-9a-f]{8}\b/)?.[0] ?? null,
  };
}

/** The fields that only some reviews ask for. */
function extrasOf(fields: Fields): Pick<Claim, "rule" | "english"> {
  const rule = textOf(fields, "rule");
  const english = fieldsOf(fields.get("english"));
  const [title, description = ""] = [textOf(english, "title"), textOf(english, "description")];
  return { ...(rule && { rule }), ...(title && !isPlaceholder(title) && { english: { title, description } }) };
}

const firstSentence = (text: string): string =>
  shorten(collapseSpaces(text.split(/\n|(?<=\w\w[.!?])\s/, 1)[0] ?? text), TITLE_LENGTH);

/** The first word that names one counts: "critical, not a matter of style" is critical. */
const severityOf = (text: string): Severity =>
  SEVERITY_WORDS.filter(([, words]) => words.test(text)).sort(
    ([, a], [, b]) => text.search(a) - text.search(b),
  )[0]?.[0] ?? "warning";

function confidenceOf(value: unknown): Confidence {
  const text = typeof value === "string" || typeof value === "number" ? String(value) : "";
  const number = Number.parseFloat(text);
  const share = number / ([1, 10].find((scale) => number <= scale) ?? 100);
  if (share < 0.5 || /\b(low|unsure|uncertain)\b/i.test(text)) return "low";
  return share >= 0.8 || /\b(high|certain)\b/i.test(text) ? "high" : "medium";
}

/** Code is kept to the letter, indentation included. */
function codeOf(value: unknown): string | null {
  if (Array.isArray(value))
    return value.length && value.every((line) => typeof line === "string") ? value.join("\n") : null;
  return typeof value === "string" && !meansNothing(value) ? value : null;
}

function placeOf(fields: Fields): Pick<Claim, "file" | "line" | "endLine"> {
  const path = textOf(fields, "file", "path", "filename", "filepath");
  const suffix = path?.match(/(?::|#L)(\d+(?:-L?\d+)?)(?::\d+)?$/);
  const named = LINE_KEYS.flatMap((key) => linesIn(fields.get(key)));
  const lines = named.length > 0 ? named : linesIn(suffix?.[1]);
  const [line = null] = lines;
  const end = Math.max(...lines, ...END_LINE_KEYS.flatMap((key) => linesIn(fields.get(key))));
  return { file: path?.slice(0, suffix?.index) || null, line, endLine: line !== null && end > line ? end : null };
}

/** Each is `{file, line}`, or `file:line` as text. */
const placesIn = (value: unknown): Place[] =>
  [value]
    .flat()
    .slice(0, MOST_PLACES)
    .flatMap((entry) => {
      const { file, line } = placeOf(fieldsOf(typeof entry === "string" ? { file: entry } : entry));
      return file && line ? { file, line } : [];
    });

/** The first and the last line in `12`, `"L12"`, `"12-14"` or `[12, 13, 14]`. */
function linesIn(value: unknown): number[] {
  const ends = (Array.isArray(value) ? [value[0], value.at(-1)] : [value]).filter((end) => typeof end !== "object");
  const match = /^[a-z ]*(\d{1,9})(?![\de])(?:\s*(?:[-–—]|\.\.|to)\s*L?(\d{1,9}))?/i.exec(ends.join("-"));
  return match && Number(match[1]) > 0 ? [Number(match[1]), Number(match[2] ?? match[1])] : [];
}
