import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../support/fixtures.ts";
import type { Files } from "../../support/sandbox.ts";
import { sendJson } from "../../support/scripted-model.ts";
import { BUG, COMMIT, callHook, FIXED, faultyWork, findsBug, idIn, SECRET } from "./agent.ts";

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
  truncateSync(join(box.root, "cache/blob"), 600_000_000);
  expect((await callHook(box)).feedback).toMatch(/500 MB.*cache\/blob/);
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

test("with no key the git hook says one short line, and never calls a blocked commit unreviewed", async () => {
  const box = sandbox({ "README.md": "# Shop\n" });
  await box.quorum(["setup", "git"]);
  const commit = async (files: Files) => {
    box.write(files);
    return (await box.run("sh", ["-c", COMMIT])).stderr;
  };
  const cause = "No model is set up: see `quorum doctor`.\n";
  expect(await commit({ "total.ts": FIXED })).toBe(`Quorum: This commit was NOT reviewed. ${cause}`);
  expect(await commit({ "package-lock.json": "{}\n" })).toBe("Quorum: Skipped: No changed file needs a review.\n");
  const blocked = await commit({ "token.ts": SECRET });
  expect(blocked).toContain(`Quorum: Only the built-in checks ran. ${cause}\nQuorum blocked this commit: 1 problem.`);
  expect(blocked).not.toContain("NOT reviewed");
});

test("a commit of one oversize file is not reviewed, so on-error decides", async () => {
  const { box } = await faultyWork(() => undefined);
  box.write({ "total.ts": FIXED.repeat(30_000) });
  expect((await callHook(box)).told).toMatch(/NOT reviewed.*total\.ts.*1 MB/);
  expect((await callHook(box, COMMIT, DENY)).feedback).toMatch(/could not be reviewed[\s\S]*total\.ts.*1 MB/);
  box.write({ "small.ts": FIXED });
  expect((await callHook(box, COMMIT, DENY)).answer).toEqual({ systemMessage: expect.stringContaining("IN PART") });
});

test.each([
  ["git commit --allow-empty -m Empty", "no changes"],
  ["git add package-lock.json && git commit -m Lock", "No changed file needs a review"],
])("`%s` needs no model, even with on-error: deny", async (command, said) => {
  const { box, model } = await faultyWork();
  box.write({ "package-lock.json": "{}\n" });
  expect((await callHook(box, command, DENY)).answer).toEqual({ systemMessage: expect.stringContaining(said) });
  expect(model.calls).toEqual([]);
});

test("a secret in a lock file blocks, and its dismissal holds with on-error: deny", async () => {
  const { box } = await faultyWork();
  box.write({ "total.ts": null, "yarn.lock": SECRET });
  const { feedback, told } = await callHook(box, COMMIT, DENY);
  expect(feedback).toContain("yarn.lock:1");
  await box.quorum(["dismiss", idIn(told), "--reason", "Revoked."]);
  expect((await callHook(box, COMMIT, DENY)).feedback).toBeUndefined();
});
