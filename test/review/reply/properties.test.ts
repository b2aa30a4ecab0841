import fc from "fast-check";
import { expect, test } from "vitest";
import { CONFIDENCES, SEVERITIES } from "../../../src/finding/report.ts";
import { readReply } from "../../../src/review/reply/read-reply.ts";

const RUNS = { seed: 1, numRuns: 300 };
const SCRAPS = [
  "{",
  "}",
  "[",
  "]",
  '"',
  "'",
  "\\",
  ",",
  ":",
  "\n",
  " ",
  "```",
  "//",
  "<think>",
  "</think>",
  "é😀",
  "x",
];
const scraps = (...more: string[]) =>
  fc.array(fc.constantFrom(...SCRAPS, ...more), { maxLength: 14 }).map((parts) => parts.join(""));

const code = scraps('{"findings": []}').map((text) => ` x${text}`);
const finding = fc.record({
  title: code.map((text) => `T${text}.`),
  severity: fc.constantFrom(...SEVERITIES),
  confidence: fc.constantFrom(...CONFIDENCES),
  line: fc.integer({ min: 1, max: 99_999 }),
  quote: code,
  fix: fc.option(code),
});
const reply = fc
  .tuple(fc.array(finding, { maxLength: 3 }), fc.constantFrom(0, 2))
  .map(([findings, indent]) => ({ findings, json: JSON.stringify({ findings, summary: "Adds x." }, null, indent) }));
const wrapping = fc.constantFrom(
  ["", ""],
  ["```json\n", "\n```"],
  ["My review of `f() {`:\n", "\nThat's all [1]."],
  ['<think>{"findings": []} or {"findings": [</think>', "\n"],
);

test("findings come back to the letter, however the reply is wrapped", () => {
  fc.assert(
    fc.property(reply, wrapping, ({ findings, json }, [before, after]) => {
      expect(readReply(before + json + after)).toMatchObject({ claims: findings, malformed: [] });
    }),
    RUNS,
  );
});

test("repair leaves the code in strings to the letter", () => {
  fc.assert(
    fc.property(reply, ({ findings, json }) => {
      expect(readReply(json.replace(/\s*}$/, ",}"))).toMatchObject({ claims: findings });
    }),
    RUNS,
  );
});

test("a reply that is cut off anywhere before its JSON ends is a failure", () => {
  fc.assert(
    fc.property(reply, wrapping, ({ json }, [before]) => {
      const text = before + json;
      const ends = Array.from({ length: text.length }, (_, end) => end);
      expect(ends.filter((end) => !("failure" in readReply(text.slice(0, end))))).toEqual([]);
    }),
    { ...RUNS, numRuns: 100 },
  );
});

test("scraps of JSON never throw, and are no review", () => {
  fc.assert(
    fc.property(scraps('{"summary":', '"title"', "null"), (text) => {
      fc.pre(!/\[\s*\]/.test(text));
      expect(readReply(text)).toHaveProperty("failure");
    }),
    { ...RUNS, numRuns: 2000 },
  );
});

test("whatever its fields hold, a finding is a sound claim or is counted as malformed", () => {
  const keys = [
    "title",
    "description",
    "severity",
    "confidence",
    "file",
    "line",
    "endLine",
    "quote",
    "fix",
    "__proto__",
  ];
  const entry = fc.oneof(fc.jsonValue(), fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 })));
  fc.assert(
    fc.property(fc.array(entry), (entries) => {
      const { claims, malformed } = readReply(JSON.stringify({ findings: [{ title: "Sound" }, ...entries] }));
      expect(claims.length + malformed.length).toBe(entries.length + 1);
      for (const { title, severity, confidence, line, endLine } of claims) {
        expect(title.trim()).not.toBe("");
        expect(SEVERITIES).toContain(severity);
        expect(CONFIDENCES).toContain(confidence);
        expect(line === null || (Number.isInteger(line) && line > 0)).toBe(true);
        expect(endLine === null || endLine > line).toBe(true);
      }
    }),
    RUNS,
  );
});
