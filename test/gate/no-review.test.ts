import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sendJson } from "../support/scripted-model.ts";
import { BUG, COMMIT, callHook, FIXED, faultyWork, findsBug, SECRET } from "./agent.ts";

const DENY = { env: { QUORUM_ON_ERROR: "deny" } };
const expiredKey = () => sendJson(401, { error: { message: "Incorrect API key" } });

test("when the reviewer fails, on-error decides, the user is told, and a retry asks again", async () => {
  const { box, model } = await faultyWork(expiredKey);
  expect((await callHook(box)).answer).toEqual({ systemMessage: expect.stringMatching(/NOT reviewed.*one failed/) });
  const denied = await callHook(box, COMMIT, { env: { ...DENY.env, QUORUM_MAX_REVIEWS: "0" } });
  expect(denied.feedback).toContain("could not be reviewed");
  expect(denied.told).toContain("NOT reviewed");

  model.script = findsBug;
  expect((await callHook(box)).feedback).toContain(BUG.title);
  model.script = expiredKey;
  box.write({ "total.ts": FIXED });
  expect((await callHook(box)).told).toMatch(/NOT reviewed[\s\S]*maybe still open:\n.*Subtracts/);
});

test.each([
  [["hook"], { QUORUM_TIMEOUT: "0.5" }, "NOT reviewed"],
  [["hook", "claude", "--setup=v1:11s:file"], {}, "run `quorum setup` again"],
])("a silent reviewer is given up before the agent gives up the hook: %j", async (args, env, said) => {
  const { box } = await faultyWork(() => () => {});
  const input = JSON.stringify({ tool_input: { command: COMMIT } });
  expect((await box.quorum(args, { input, env })).stdout).toContain(said);
});

test("having no reviewer is an error, and choosing the built-in checks is not", async () => {
  const { box } = await faultyWork();
  const none = { ...DENY.env, QUORUM_REVIEWERS: undefined, OPENAI_COMPATIBLE_API_KEY: undefined };
  expect((await callHook(box, COMMIT, { env: none })).feedback).toContain("No model");
  const { answer } = await callHook(box, COMMIT, { env: { ...DENY.env, QUORUM_REVIEWERS: "checks" } });
  expect(answer).toEqual({ systemMessage: expect.stringContaining("No model read this commit") });
});

test("broken settings in the parent send nothing out, still stop a secret, and let their repair through", async () => {
  const { box, model } = await faultyWork(findsBug, { ".quorum.yml": "exclude: [total.ts\n" });
  expect((await callHook(box, COMMIT, DENY)).feedback).toContain(".quorum.yml is not valid YAML");
  box.write({ ".quorum.yml": "exclude: [total.ts]\n", "token.ts": SECRET });
  expect((await callHook(box)).feedback).toContain("token.ts:1");
  const { answer } = await callHook(box, "git commit -m Repair .quorum.yml", DENY);
  expect(answer).toEqual({ systemMessage: expect.stringContaining("NOT reviewed") });
  expect(model.calls).toEqual([]);
});

test("a repository that cannot be opened is never passed in silence", async () => {
  const { box } = await faultyWork();
  expect((await callHook(box, COMMIT, { cwd: box.home })).told).toMatch(/NOT reviewed.*not a git repository/);
  box.write({ [join(box.bin, "git")]: null });
  expect((await callHook(box, COMMIT, DENY)).feedback).toContain("Cannot start git");
});

test("a huge folder that someone forgot to ignore is refused by name", async () => {
  const { box } = await faultyWork();
  box.write({ "cache/blob": "" });
  truncateSync(join(box.root, "cache/blob"), 300_000_000);
  expect((await callHook(box)).told).toMatch(/NOT reviewed.*200 MB.*cache\/blob/);
});

test("files past the line limit are named", async () => {
  const { box } = await faultyWork(() => undefined);
  box.write({ "long.md": "A line.\n".repeat(1200) });
  expect((await callHook(box)).told).toMatch(/IN PART[\s\S]*Not reviewed.*long\.md/);
});

test("claude-code-reviewer's settings hold, below Quorum's own", async () => {
  const { box, model } = await faultyWork();
  const settings = {
    adapter: "codex",
    maxReviews: 0,
    prompt: "Mind the cents.",
    codex: { model: "", sandbox: "read-only" },
  };
  box.write({ [join(box.home, ".claude-code-reviewer.json")]: `\ufeff${JSON.stringify(settings)}\r\n` });
  expect((await callHook(box)).told).toContain("Still open");
  expect(model.calls[0].text).toContain("Mind the cents.");

  const told = (await callHook(box, COMMIT, { session: "two", env: { QUORUM_REVIEWERS: undefined } })).told;
  expect(told).toMatch(/NOT reviewed.*codex/);
  await box.quorum(["config", "set", "maxReviews", "1"]);
  expect((await callHook(box, COMMIT, { session: "three" })).feedback).toBeDefined();

  box.write({ [join(box.home, ".claude-code-reviewer.json")]: "{" });
  expect((await callHook(box, COMMIT, { session: "four" })).told).toContain(
    ".claude-code-reviewer.json is not valid JSON",
  );
});

test("the vendor whose agent wrote the code does not review it, if another can", async () => {
  const { box, model } = await faultyWork(() => undefined);
  const env = {
    QUORUM_REVIEWERS: "anthropic,openai-compatible:one",
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: model.url,
  };
  expect((await callHook(box, COMMIT, { env })).told).toBe("Quorum: Reviewed by openai-compatible:one.");
  expect(model.calls).toHaveLength(1);
});
