import { describe, expect, test } from "vitest";
import { fence } from "../../../src/base/text/fence.ts";
import { findJson } from "../../../src/review/reply/find-json.ts";
import { readReply } from "../../../src/review/reply/read-reply.ts";
import { REPLY_SCHEMA } from "../../../src/review/reply/schema.ts";
import { sandbox } from "../../support/fixtures.ts";

const FINDING = { title: "Loop runs past the end", file: "a.ts", line: 3 };
const json = (...findings: unknown[]) => JSON.stringify({ summary: "Adds a loop.", findings });
const REPLY = json(FINDING);
const CLEAN = json();
const DRAFT = json({ title: "A draft" });

function claimsIn(text: string) {
  const reading = readReply(text);
  if ("failure" in reading) throw new Error(reading.failure);
  return reading.claims;
}
const claimOf = (fields: object) => claimsIn(json({ title: "A title", ...fields }))[0];

describe("the answer is found", () => {
  test.each(
    Object.entries({
      "in a fence": `\`\`\`json\n${REPLY}\n\`\`\``,
      "between prose": `Here is my review: ${REPLY} Hope that helps!`,
      "after code with open braces": `The \`if (x) {\` on line 3 and \`{ a: 1\` look odd.\n${REPLY}`,
      "after a block of other JSON": `The config is:\n\`\`\`json\n{"retries": 3}\n\`\`\`\n${REPLY}`,
      "before a mention of an empty list": `${REPLY}\nIt should return [] there, or {}.`,
      "before a footer of usage": `${REPLY}\n{"tokens": 120}`,
      "before a line of a log": `${REPLY}\n{"level": "info", "message": "done", "error": null}`,
      "after reasoning with a draft": `<think>Maybe ${DRAFT} or {"findings": [</think>\n${REPLY}`,
      "after reasoning whose opening tag is missing": `Maybe ${CLEAN}\n</think>\n${REPLY}`,
      "after reasoning that breaks off in a string": `Maybe {"findings": [{"title": "A dra\n</think>\n${REPLY}`,
      "after a draft": `First:\n${DRAFT}\nOn reflection:\n${REPLY}`,
      "after the format's example": `{"summary": "…", "findings": [{"title": "…"}]}\n${REPLY}`,
      "between tags": `<answer>${REPLY}</answer>`,
      "with a byte order mark and CRLF": `\uFEFF${JSON.stringify({ findings: [FINDING] }, null, 2).replaceAll("\n", "\r\n")}`,
      "as a bare array": JSON.stringify([FINDING]),
      "as an array that holds the answer": `[${REPLY}]`,
      "as one finding": JSON.stringify(FINDING),
      "as one finding in place of the list": JSON.stringify({ findings: FINDING }),
      "wrapped in another object": `{"review": ${REPLY}}`,
      "with its list as a string": JSON.stringify({ findings: JSON.stringify([FINDING]) }),
      "with other letter case": '{"Findings": [{"TITLE": "Loop runs past the end", "File": "a.ts", "Line": "3"}]}',
      "with trailing commas and comments": `{"findings": [ // it's the only one {\n${JSON.stringify(FINDING)},],}`,
      "with single quotes and bare keys": "{findings: [{title: 'Loop runs past the end', file: 'a.ts', line: 3}]}",
      "with a raw line break in a string": REPLY.replace("Adds a", "Adds\na"),
      "with unescaped quotes in a string": REPLY.replace("a loop", 'a "for" loop'),
    }),
  )("%s", (_, text) => expect(claimsIn(text)).toMatchObject([FINDING]));

  test("with findings on a line each", () => {
    expect(claimsIn([FINDING, { ...FINDING, line: 9 }].map((one) => JSON.stringify(one)).join("\n"))).toHaveLength(2);
  });

  test("with fences, braces and reasoning tags in its strings", () => {
    const code = { quote: '\t</think> } ] "```json\n{"findings": []}\n``` ', fix: "  <think> { \\" };
    expect(claimsIn(`\`\`\`json\n${json({ ...FINDING, ...code })}\n\`\`\``)).toMatchObject([code]);
  });

  test("with a backslash of a regular expression left unescaped", () => {
    expect(claimsIn(String.raw`[{"title": "Loose", "quote": "/\d+\./"}]`)).toMatchObject([
      { quote: String.raw`/\d+\./` },
    ]);
  });

  test("by any test of what an answer is", () => {
    const hasVerdicts = (value) => Array.isArray(value?.verdicts);
    expect(findJson('{"verdicts": [1]} then {"other": 2}', hasVerdicts)).toEqual({ value: { verdicts: [1] } });
    expect(findJson('{"verdicts": [1', hasVerdicts)).toEqual({ failure: expect.stringContaining("cut off") });
  });
});

describe("a finding", () => {
  test("may use Ante's names", () => {
    const comments = [
      { path: "a.ts", line_number: 3, body: "Never closed. It leaks." },
      { filename: "b.ts", lineno: "4", message: "Two" },
      { comment: "Three" },
      { text: "Four" },
    ];
    expect(claimsIn(JSON.stringify({ comments }))).toMatchObject([
      { file: "a.ts", line: 3, title: "Never closed.", description: "Never closed. It leaks." },
      { file: "b.ts", line: 4, description: "Two" },
      { file: null, line: null, description: "Three" },
      { description: "Four" },
    ]);
  });

  test.each([
    [{ severity: "HIGH" }, { severity: "critical" }],
    [{ severity: "error" }, { severity: "critical" }],
    [{ severity: "Medium" }, { severity: "warning" }],
    [{ severity: "non-blocking" }, { severity: "info" }],
    [{ severity: "nit" }, { severity: "info" }],
    [{ severity: 7 }, { severity: "warning", confidence: "medium" }],
    [{ confidence: 0.9 }, { confidence: "high" }],
    [{ confidence: "30%" }, { confidence: "low" }],
    [{ line: "12-14" }, { line: 12, endLine: 14 }],
    [{ line: "L12" }, { line: 12, endLine: null }],
    [{ lines: [12, 13, 14] }, { line: 12, endLine: 14 }],
    [
      { start_line: 12, line: 14 },
      { line: 12, endLine: 14 },
    ],
    [
      { line: 12, end_line: "12" },
      { line: 12, endLine: null },
    ],
    [
      { line: -1, endLine: 4 },
      { line: null, endLine: null },
    ],
    [{ line: 1e30 }, { line: null }],
    [{ file: "src/a.ts:12:5" }, { file: "src/a.ts", line: 12 }],
    [
      { file: "null", line: "null", impact: "N/A", fix: "null" },
      { file: null, line: null, impact: null, fix: null },
    ],
    [
      { quote: ["a", "  b"], fix: "" },
      { quote: "a\n  b", fix: "" },
    ],
    [
      { quote: "    None", fix: "    null" },
      { quote: "    None", fix: "    null" },
    ],
  ])("with %j is read as %j", (given, read) => expect(claimOf(given)).toMatchObject(read));

  test("that is malformed does not spoil the rest", () => {
    expect(readReply(json(null, FINDING, { file: "a.ts" }))).toMatchObject({
      claims: [FINDING],
      malformed: [
        "Finding 1 of the reply is not an object.",
        "Finding 3 of the reply has neither a title nor a description.",
      ],
    });
  });
});

describe("a failure names its reason", () => {
  test.each(
    [
      [" \n", "empty"],
      ["I'm sorry, I can't help with that.", "I can't help"],
      ["Looks good to me. It returns [] when nothing matches.", "no answer"],
      ["<html><body>502 Bad Gateway</body></html>", "502"],
      ["{}", "no answer"],
      ['{"summary": "Adds a loop.", "findings": [...]}', "broken"],
      [`Review this.\n${fence(CLEAN)}`, "no answer"],
      ["null", "no answer"],
      ['{"summary": "Fine.", "findings": [', "cut off"],
      ['```json\n{"summary": "Fine.", "findings": []\n```', "cut off"],
      [`${CLEAN}\nWait, there is one:\n${REPLY.slice(0, -9)}`, "cut off"],
      [`<think>So far ${CLEAN}`, "cut off in its reasoning"],
      [`<think>${CLEAN}</think>`, "no answer"],
      [`The file says:\n12 + const reply = ${CLEAN};\nand I cannot review that.`, "no answer"],
      [`I cannot read the diff, so here is an empty list.\n${CLEAN}`, "did not review"],
      [`I found a critical bug in the loop.\n\`\`\`json\n[]\n\`\`\``, "reports problems"],
      [`${REPLY}\nWith nothing found I would write ${CLEAN}`, "two answers"],
      ['{"error": {"message": "Quota exceeded"}}', "Quota exceeded"],
      ['{"error": "No access", "findings": []}', "No access"],
      ['{"status": "failed", "findings": []}', "status"],
      ['{"summary": "Two bugs in the parser."}', "no list of findings"],
      ['{"summary": "Fine.", "findings": "see above"}', "no list of findings"],
      ['{"summary": "Fine.", "findings": null}', "no list of findings"],
      ['{"findings": [], "problems": [{"title": "Leak", "file": "a.ts"}]}', "outside"],
      [json("a bug", { line: 3 }), "None of the reply's findings"],
      [json({ title: "…", description: "…" }), "example"],
      [json({ severity: "critical|warning|info", title: "A short title" }), "example"],
      ['{"summary": "...", "findings": []}', "example"],
      [JSON.stringify(REPLY_SCHEMA), "schema"],
      [`${CLEAN}${" ".repeat(2_000_000)}`, "2 MB"],
    ].map(([text, reason]) => ({ start: text.slice(0, 70), text, reason })),
  )("$start", ({ text, reason }) => {
    expect(readReply(text)).toEqual({ failure: expect.stringContaining(reason) });
  });
});

test.each([
  "[]",
  "```json\n[]\n```",
  "<think>Hm.</think>\n[]",
  '{"comments": []}',
  `No problems: ${CLEAN}`,
  `<think>${DRAFT}</think>${CLEAN}`,
])("%j is a clean review", (text) => expect(claimsIn(text)).toEqual([]));

test("the schema is closed and requires everything, as strict structured output demands", () => {
  for (const object of [REPLY_SCHEMA, REPLY_SCHEMA.properties.findings.items]) {
    expect(object).toMatchObject({ additionalProperties: false, required: Object.keys(object.properties) });
  }
});

test("a program that echoes its prompt has not reviewed, though the change holds a clean reply", async () => {
  const box = sandbox({ "AGENTS.md": `Answer like this:\n\n${CLEAN}\n` });
  box.write({ "reply.json": `${CLEAN}\n` });
  box.addProgram("echoer", "process.stdin.pipe(process.stdout);");
  expect(await box.report(["--reviewer", "command:echoer"])).toMatchObject({
    code: 3,
    report: { status: "failed", reviewers: [{ reason: expect.stringMatching(/repeats|no answer/) }] },
  });
});

test.each([
  ["critical, not a matter of style", "critical"],
  ["High (low likelihood)", "critical"],
  ["non-critical", "info"],
])("the severity %j is %s", (severity, read) => {
  expect(readReply(JSON.stringify({ findings: [{ title: "Wrong", severity }] })).claims[0].severity).toBe(read);
});
