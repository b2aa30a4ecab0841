import { describe, expect, test } from "vitest";
import { mergeFindings } from "../../../src/flows/local/merge/merge-findings.ts";
import { sandbox } from "../../support/fixtures.ts";
import { found } from "../../support/found.ts";

const LEAK = { title: "File handle is never closed", file: "src/a.ts", line: 3, severity: "critical" };
const RELEASE = { title: "The file handle leaks", file: "./src/a.ts", line: 4 };
const TYPO = { title: "Typo in the message", file: "src/b.ts", line: 1, severity: "info" };

const reply = (...findings: object[]) => JSON.stringify({ summary: "Reads a file.", findings });

/** A report with the documented fields alone. */
const report = (name: string, fields: object = {}) => ({
  schemaVersion: 1,
  status: "reviewed",
  skipReason: null,
  summary: "Reads a file.",
  findings: [],
  dropped: [],
  reviewers: [{ name, status: "ok", reason: null, calls: 2, inputTokens: 10, outputTokens: 5, costUsd: 0.5, ms: 9 }],
  coverage: { reviewed: ["src/a.ts"], notReviewed: [] },
  ...fields,
});

/** A folder that is no repository. */
function folderWith(files: Record<string, string | Uint8Array>) {
  const box = sandbox();
  box.write({ ".git": null });
  box.write(files);
  return box;
}

describe("quorum merge", () => {
  test("merges replies outside a repository, the same in any order", async () => {
    const box = folderWith({ "claude.json": reply(LEAK, TYPO), "out/gpt-5.6.txt": `\uFEFFHere:\r\n${reply(RELEASE)}` });
    const first = await box.report(["merge", "claude.json", "out/gpt-5.6.txt"]);
    expect(first).toMatchObject({ code: 1, stderr: "" });
    expect(first.report).toMatchObject({
      status: "reviewed",
      findings: [
        { file: "src/a.ts", support: "agreed", sources: [{ reviewer: "claude" }, { reviewer: "gpt-5.6" }] },
        { title: TYPO.title, support: "single" },
      ],
    });
    expect((await box.report(["merge", "out/gpt-5.6.txt", "claude.json"])).stdout).toBe(first.stdout);
    expect((await box.quorum(["merge", "claude.json", "out/gpt-5.6.txt"])).stdout).toContain(
      "found by claude and gpt-5.6",
    );
  });

  test("takes its own report again, and filters by votes", async () => {
    const box = folderWith({ "a.json": reply(LEAK, TYPO), "b.json": reply(RELEASE) });
    await box.quorum(["merge", "a.json", "--format", "json", "--output", "report.json"]);
    const { code, report } = await box.report([
      "merge",
      "report.json",
      "b.json",
      "--min-votes",
      "2",
      "--fail-on",
      "never",
    ]);
    expect(code).toBe(0);
    expect(report.findings).toMatchObject([{ sources: [{ reviewer: "a" }, { reviewer: "b" }] }]);
    expect(report.dropped).toMatchObject([{ title: TYPO.title, reviewer: "a" }]);
  });

  test("the vote of a reviewer that failed is not held against a finding", async () => {
    const box = folderWith({ "a.json": reply(LEAK), "b.json": "" });
    const { report } = await box.report(["merge", "a.json", "b.json", "--min-votes", "2"]);
    expect(report).toMatchObject({ findings: [{ title: LEAK.title }], dropped: [] });
    expect((await box.report(["merge", "a.json", "--min-votes", "2"])).report.dropped).toEqual([]);
  });

  test("counts a failed reply as a failed reviewer, never as a clean one", async () => {
    const cutReport = JSON.stringify(report("c")).slice(0, -20);
    const box = folderWith({ "a.json": reply(), "b.json": "", "c.json": cutReport });
    expect(await box.report(["merge", "b.json", "c.json"])).toMatchObject({ code: 3, report: { status: "failed" } });
    const mixed = await box.report(["merge", "a.json", "b.json"]);
    expect(mixed).toMatchObject({ code: 0, stderr: expect.stringContaining("b failed: The reply was empty.") });
    expect(mixed.report.reviewers).toMatchObject([{ status: "ok" }, { status: "failed" }]);
  });

  test("knows a report that was pasted in a fence", async () => {
    const box = folderWith({
      "pasted.md": `\`\`\`json\n${JSON.stringify(report("a", { status: "partial" }))}\n\`\`\``,
    });
    expect((await box.report(["merge", "pasted.md"])).report).toMatchObject({
      status: "partial",
      reviewers: [{ name: "a" }],
    });
  });

  test("says when two files are one reviewer", async () => {
    const box = folderWith({ "a/reply.json": reply(LEAK), "b/reply.json": reply(LEAK) });
    const { report, stderr } = await box.report(["merge", "a/reply.json", "b/reply.json"]);
    expect(report.findings).toMatchObject([{ support: "single" }]);
    expect(stderr).toContain("count as one reviewer");
  });

  test.each([
    ["missing.json", "Cannot find missing.json"],
    ["folder", "folder is a folder"],
    ["wide.json", "UTF-16"],
    ["large.json", "limit of 2 MB"],
    ["newer.json", "Update Quorum"],
    ["broken.json", "`findings.0.id` is missing or wrong"],
  ])("refuses %s with the cause", async (name, cause) => {
    const box = folderWith({
      "folder/a.json": reply(),
      "wide.json": Buffer.from(reply(), "utf16le"),
      "large.json": reply().padEnd(2_000_001),
      "newer.json": JSON.stringify(report("a", { schemaVersion: 2 })),
      "broken.json": JSON.stringify(report("a", { findings: [LEAK] })),
    });
    expect(await box.quorum(["merge", name])).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
  });
});

describe("mergeFindings", () => {
  const missed = (file: string, reviewed: string[] = []) => ({
    reviewed,
    notReviewed: [{ file, reason: "Too long." }],
  });
  const partial = report("a", { status: "partial", coverage: missed("src/b.ts", ["src/a.ts"]) });

  test.each([
    ["partial", [partial, report("b")]],
    ["reviewed", [partial, report("b", { status: "partial", coverage: missed("src/a.ts", ["src/b.ts"]) })]],
    ["reviewed", [report("a", { coverage: missed("yarn.lock") })]],
    ["reviewed", [report("a", { status: "failed", coverage: missed("src/a.ts") }), report("b")]],
    ["partial", [report("a", { status: "partial" })]],
    ["failed", [report("a", { status: "failed" }), report("checks", { status: "checks-only" })]],
    ["checks-only", [report("checks", { status: "checks-only" }), report("a", { status: "skipped" })]],
    ["skipped", [report("a", { status: "skipped" })]],
  ])("is %s only as far as its reports go (%#)", (status, reports) =>
    expect(mergeFindings(reports).status).toBe(status),
  );

  test("adds up a reviewer's work, and carries over what was missed", () => {
    expect(mergeFindings([partial, report("a"), { reviewer: "b", reply: { findings: [] } }])).toMatchObject({
      reviewers: [
        { name: "a", calls: 4, inputTokens: 20, costUsd: 1 },
        { name: "b", costUsd: null },
      ],
      coverage: { reviewed: ["src/a.ts"], notReviewed: [{ file: "src/b.ts", byDesign: false }] },
    });
  });

  test("shows once what the built-in checks found on every machine", () => {
    const findings = [found("checks", { title: "Conflict marker" })];
    expect(mergeFindings([report("a", { findings }), report("b", { findings })]).findings).toEqual(findings);
  });

  test("takes no reply for a built-in check", () => {
    expect(mergeFindings([{ reviewer: "checks", reply: reply(LEAK) }]).findings).toMatchObject([{ support: "single" }]);
  });

  test.each(["b/src/a.ts", "src\\a.ts", "/home/ci/project/src/a.ts"])("knows %s for src/a.ts", (file) => {
    const replies = [LEAK, { ...LEAK, file }].map((one, index) => ({ reviewer: `r${index}`, reply: reply(one) }));
    expect(mergeFindings(replies).findings).toMatchObject([{ file: "src/a.ts", support: "agreed" }]);
  });

  test("lists a malformed finding as dropped", () => {
    expect(mergeFindings([{ reviewer: "a", reply: reply(LEAK, {}) }]).dropped).toMatchObject([{ reviewer: "a" }]);
  });

  test("refuses what it cannot merge", () => {
    expect(() => mergeFindings([])).toThrow("nothing to merge");
    expect(() => mergeFindings([{ findings: [] }])).toThrow("Input 1 is neither a reply nor a report");
    expect(() => mergeFindings([report("a")], { minVotes: 0 })).toThrow("whole number");
  });
});
