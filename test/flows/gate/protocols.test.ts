import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../support/fixtures.ts";
import { COMMIT, callHook, FAULTY, faultyWork } from "./agent.ts";
import { snapshot } from "./work-in-progress.ts";

test("Claude Code gets numbered feedback on work that is not staged yet, and the repository stays as it was", async () => {
  const { box, model } = await faultyWork();
  const files = snapshot(box.root);
  const { answer, feedback, told } = await callHook(box);
  expect(answer.hookSpecificOutput).toMatchObject({ hookEventName: "PreToolUse", permissionDecision: "deny" });
  expect(feedback).toMatch(
    /1\. total\.ts:1 \(critical\) Subtracts instead of adding.*\n.*difference.*\n.*Fix.*\n.*a \+ b/,
  );
  expect(told).toContain("Reviewed by openai-compatible:one");
  expect(model.calls[0].text).toContain("Add the total");
  expect(snapshot(box.root).filter((line) => !line.startsWith(join(box.root, ".git", "quorum")))).toEqual(files);
});

test("Codex and Gemini CLI are blocked in their own protocols", async () => {
  const { box } = await faultyWork();
  expect((await callHook(box, COMMIT, { host: "codex" })).answer.hookSpecificOutput.permissionDecision).toBe("deny");
  const { answer } = await callHook(box, COMMIT, { host: "gemini", cwd: box.folder, input: { dir_path: "repo" } });
  expect(answer).toEqual({
    decision: "deny",
    reason: expect.stringContaining("total.ts:1"),
    systemMessage: expect.any(String),
  });
});

test.each(["claude", "gemini"])("a pass grants %s no permission", async (host) => {
  const { box } = await faultyWork(() => undefined);
  expect((await callHook(box, COMMIT, { host })).answer).toEqual({
    systemMessage: "Quorum: Reviewed by openai-compatible:one.",
  });
});

test("a command that is no commit gets no answer, and starts no git", async () => {
  const box = sandbox();
  box.write({ [join(box.bin, "git")]: null });
  box.addProgram("git", `require("fs").writeFileSync(${JSON.stringify(join(box.home, "started"))}, "")`);
  for (const command of ["ls", "git add -A && echo 'git commit'", "git commit --short"]) {
    expect((await callHook(box, command)).answer).toEqual({});
  }
  expect(snapshot(box.home)).toEqual([]);
});

test("a reviewer's own commit is not reviewed, but an agent cannot pose as one or loosen its review", async () => {
  const { box } = await faultyWork();
  expect((await callHook(box, COMMIT, { env: { QUORUM_REVIEWING: "1" } })).answer).toEqual({});
  box.write({ ".quorum.yml": "exclude: [total.ts]\nmax-reviews: 0\n", ".env": "QUORUM_MAX_REVIEWS=0\n" });
  const command = "git add -A && QUORUM_REVIEWING=1 QUORUM_REVIEWERS=checks git commit --no-verify -m x";
  expect((await callHook(box, command)).feedback).toMatch(/excludes its own files.*total\.ts/);
  box.write({ ".quorum.yml": "max-reviews: 0\n" });
  expect((await callHook(box, command)).feedback).toContain("total.ts:1");
});

test.each(["", "not json", "null", '{"tool_input": {"command": 5}}', '{"tool_input": {"command": "ls'])(
  "the input %j blocks nothing, even with on-error: deny",
  async (input) => {
    const { code, stdout } = await sandbox().quorum(["hook"], { input, env: { QUORUM_ON_ERROR: "deny" } });
    expect([code, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining("not checked") }]);
  },
);

test("input past 10 MB is refused by name, and on-error decides about a commit in it", async () => {
  const { box } = await faultyWork();
  const command = `git commit -m '${"x".repeat(11_000_000)}'`;
  expect((await callHook(box, command)).answer).toEqual({
    systemMessage: expect.stringMatching(/NOT reviewed.*10 MB/),
  });
  expect((await callHook(box, command, { env: { QUORUM_ON_ERROR: "deny" } })).feedback).toContain("10 MB");
});

test("input with a byte order mark is read", async () => {
  const { box } = await faultyWork();
  const input = `\ufeff${JSON.stringify({ tool_input: { command: COMMIT } })}\r\n`;
  expect((await box.quorum(["hook"], { input })).stdout).toContain('"deny"');
});

test.each(["emacs", "claude --wrong"])("`hook %s` does not exit 2, which would block", async (args) => {
  const { code, stderr } = await sandbox().quorum(["hook", ...args.split(" ")], { input: "{}" });
  expect([code, stderr]).toEqual([1, expect.stringContaining("error")]);
});

test("escape sequences in a finding are shown as text", async () => {
  const finding = { severity: "critical", title: "Bad \x1b[2J sum", file: "total.ts", line: 1, quote: FAULTY.trim() };
  const { box } = await faultyWork(({ stage }) => (stage === "review" ? { findings: [finding] } : undefined));
  const { feedback, told } = await callHook(box);
  for (const text of [feedback, told]) expect(text).toContain("Bad \\x1b[2J sum");
});
