import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { describeSupport } from "../../src/render/support.ts";
import { PLAIN_SCREEN, screenOf } from "../../src/render/terminal/screen.ts";
import { renderTerminalForecast } from "../../src/render/terminal/terminal-forecast.ts";
import { renderTerminalFindings, renderTerminalReport } from "../../src/render/terminal/terminal-report.ts";
import { exitCodeOf } from "../../src/render/verdict.ts";
import { FORECAST, FULL_REPORT, finding, report, reportSaying, reviewer } from "./sample-report.ts";

const view = (fields = {}) => ({ ...PLAIN_SCREEN, folder: "", hints: true, ...fields });

test("shows a whole report", async () => {
  await expect(`${renderTerminalReport(FULL_REPORT, view({ width: 100 }))}\n`).toMatchFileSnapshot("golden/report.txt");
});

test("shows a dry run", async () => {
  await expect(`${renderTerminalForecast(FORECAST, view({ width: 100 }))}\n`).toMatchFileSnapshot("golden/dry-run.txt");
});

test("wraps all but the fix to a narrow window, in colour too", () => {
  const coloured = renderTerminalReport(FULL_REPORT, view({ width: 44, colour: true }));
  expect(coloured).toContain("\x1b[32m+ for (let i = 0; i < items.length; i++) {\x1b[39m");
  const lines = stripVTControlCharacters(coloured).split("\n");
  expect(lines.filter((line) => line.length > 44 && !/^( {4}[-+]|● info)/.test(line))).toEqual([]);
});

test("shows paths from the folder that the reader is in", () => {
  const text = renderTerminalReport(FULL_REPORT, view({ folder: "src/" }));
  expect(text).toContain("\n  cart.ts:10 ");
  expect(text).toContain("\n  ../app/(shop)/[id]/über uns.ts:4 ");
});

test("shows escape sequences as text, and lets no name or title add a line", () => {
  const text = renderTerminalReport(reportSaying("\x1b[2J\x9b\u202e\r"), view());
  expect(text).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  const lineCount = (name: string) =>
    renderTerminalReport(report({ findings: [finding({ title: name, file: name }, [name])] }), view()).split("\n")
      .length;
  expect(lineCount("a\nb")).toBe(lineCount("a"));
});

describe("only a whole review reads as clean", () => {
  test("reviewed", () => expect(renderTerminalReport(report(), view())).toMatch(/^No findings\./m));

  test.each([
    ["partial", "Partial review"],
    ["checks-only", "No model read this change"],
    ["skipped", "Skipped"],
    ["failed", "The review failed: no valid answer from claude"],
  ] as const)("%s", (status, words) => {
    const reviewers = [reviewer("claude", { status: "failed", reason: "Timed out." })];
    const text = renderTerminalReport(report({ status, reviewers }), view({ colour: true }));
    expect(text).toContain(words);
    expect(text).not.toMatch(/no findings/i);
    expect(text).not.toContain("\x1b[32m");
  });
});

test.each([
  [{ support: "agreed" }, ["claude", "codex", "claude"], "found by claude and codex"],
  [{ support: "verified", confirmedBy: "gemini" }, ["claude"], "found by claude, confirmed by gemini"],
  [{ crossCheck: "unsure" }, ["claude"], "found by claude; one reviewer, not confirmed"],
  [{ crossCheck: "confirmed" }, ["claude"], "found by claude; one reviewer, rechecked"],
  [{ support: "checked" }, ["checks", "codex"], "proven by a built-in check, also found by codex"],
] as const)("puts support %j into words", (fields, reviewers, words) => {
  expect(describeSupport(finding(fields, [...reviewers]))).toBe(words);
});

test.each([
  ["reviewed", "critical", false, 0],
  ["reviewed", "warning", false, 1],
  ["partial", "never", false, 0],
  ["partial", "never", true, 3],
  ["partial", "never", undefined, 0],
  ["partial", "critical", undefined, 3],
  ["partial", "warning", undefined, 3],
  ["partial", "warning", false, 1],
  ["checks-only", "info", true, 3],
  ["skipped", "never", true, 0],
  ["failed", "warning", false, 3],
] as const)("a %s review with a warning, fail-on %s, strict %s, exits %i", (status, failOn, strict, code) => {
  expect(exitCodeOf(report({ status, findings: [finding({})] }), { failOn, strict })).toBe(code);
});

test.each([
  [true, {}, true],
  [false, {}, false],
  [true, { NO_COLOR: "1" }, false],
  [true, { NO_COLOR: "" }, true],
  [true, { TERM: "dumb" }, false],
  [true, { FORCE_COLOR: "0" }, false],
  [false, { FORCE_COLOR: "1" }, true],
])("terminal %s with %j has colour: %s", (isTTY, env, colour) => {
  expect(screenOf({ isTTY }, env).colour).toBe(colour);
});

test("lists the first of many other places, and all of them for a finding in full", () => {
  const findings = [finding({ alsoAt: Array.from({ length: 23 }, (_, at) => ({ file: "src/a.ts", line: at + 1 })) })];
  expect(renderTerminalReport(report({ findings }), view({ folder: "src/" }))).toContain(" a.ts:20\n    and 3 more\n");
  expect(renderTerminalFindings(findings, view())).toContain("src/a.ts:23\n");
});

test("folds an info finding to one line that fits, with its id and place whole", () => {
  const alsoAt = [{ file: "b.ts", line: 1 }];
  const note = finding({ id: "1a2b3c4d", severity: "info", title: "word ".repeat(40), file: "a.ts", line: 7, alsoAt });
  const [line, hint] = renderTerminalReport(report({ findings: [note] }), view({ width: 60 })).split("\n");
  expect(line).toMatch(/^● info {2}1a2b3c4d {2}a\.ts:7 \(\+1\) {2}word .{10,23}…$/);
  expect(hint).toContain("quorum show");
});

test("offers no fix that would be refused for a masked secret", () => {
  const masked = finding({ quote: 'key = "[masked secret]"', fix: "key = env.KEY" });
  expect(renderTerminalReport(report({ findings: [masked] }), view())).not.toContain("quorum fix");
});

test("the last line owns up to findings that were dropped", () => {
  const text = renderTerminalReport(report({ findings: [], dropped: FULL_REPORT.dropped.slice(0, 1) }), view());
  expect(text.split("\n").at(-1)).toMatch(/^No findings \(1 dropped\)\./);
});
