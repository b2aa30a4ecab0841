import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { openRepository } from "../../src/git/repository.ts";
import { type SeatingOptions, seatReviewers } from "../../src/reviewers/seating.ts";
import { loadSettings } from "../../src/settings/load-settings.ts";
import { PROVIDERS } from "../../src/settings/providers.ts";
import { sandbox } from "../support/fixtures.ts";

type Machine = { keys?: string; agents?: string; own?: string; repository?: string; dotenv?: string; named?: string };

const words = (text = "") => text.split(" ").filter(Boolean);

function machine({ keys, agents, own, repository, dotenv, named }: Machine) {
  const box = sandbox();
  const settingsFile = join(box.home, ".config/quorum/config.yml");
  for (const key of words(keys)) box.env[`${key}_API_KEY`] = "dummy";
  for (const agent of words(agents)) box.addProgram(agent, "");
  if (own) box.write({ [settingsFile]: `reviewers: [${own}]\n` });
  if (repository) box.write({ ".quorum.yml": `reviewers: [${repository}]\n` });
  box.write({
    ".env": words(dotenv)
      .map((key) => `${key}_API_KEY=dummy\n`)
      .join(""),
  });
  box.env.QUORUM_REVIEWERS = named;

  async function seating(options?: SeatingOptions) {
    const { root: cwd, env } = box;
    const config = await loadSettings({ door: "terminal", cwd, env, repo: await openRepository(cwd, env) });
    const { seats, notices } = await seatReviewers(config, options);
    return { seats, names: seats.map(({ name }) => name).join(" "), notices: notices.join("\n") };
  }
  return { box, settingsFile, seating };
}

test.each<[string, Machine, string, RegExp?]>([
  ["any letter case, and duplicates once", { named: "Claude, claude ,OLLAMA:Qwen:7b" }, "claude ollama:Qwen:7b"],
  ["a default model once, though also named", { named: `openai,openai:${PROVIDERS.openai.defaultModel}` }, "openai"],
  ["a named reviewer without its key", { named: "openai" }, "openai"],
  ["checks, with no advice", { named: "checks", keys: "OPENAI" }, ""],
  [
    "at most three vendors from keys",
    { keys: "ANTHROPIC GEMINI VERTEX_GEMINI XAI OPENROUTER" },
    "anthropic gemini xai",
  ],
  ["of .env, only Gemini's key", { dotenv: "OPENAI GEMINI" }, "gemini"],
  ["no agent unasked", { agents: "codex" }, "", /No model reads.*Codex.*--reviewer codex/],
  ["no application's key unasked", { dotenv: "OPENAI" }, "", /OPENAI_API_KEY in \.env/],
  ["nobody", {}, "", /No model reads.*quorum doctor/],
  ["the environment over the repository", { named: "xai,openai", repository: "openai" }, "xai openai"],
  ["the repository's part of the user's choice", { own: "claude:opus, xai", repository: "claude" }, "claude:opus"],
  ["the repository's model for a key that is set", { keys: "OPENAI XAI", repository: "openai:mini" }, "openai:mini"],
  [
    "no vendor that the repository adds",
    { own: "xai", keys: "OPENAI", repository: "xai, openai" },
    "xai",
    /Left out `openai`/,
  ],
  [
    "no agent that the repository adds",
    { keys: "XAI", agents: "claude", repository: "claude" },
    "xai",
    /Left out `claude`/,
  ],
  ["no key that the repository brings", { dotenv: "OPENAI", repository: "openai" }, "", /Left out `openai`/],
  [
    "no other provider behind an agent",
    { own: "opencode:a/one", repository: "opencode:b/two" },
    "opencode:a/one",
    /Left out/,
  ],
  ["no cloud model for a local one", { own: "ollama:a", repository: "ollama:b-cloud" }, "ollama:a", /Left out/],
  ["no other continent", { own: "bedrock:eu.a", repository: "bedrock:global.a" }, "bedrock:eu.a", /Left out/],
  ["one of the user's local models", { own: "ollama:a, ollama:b", repository: "ollama:b" }, "ollama:b"],
  ["the repository's deployment where the user named none", { keys: "AZURE", repository: "azure:a" }, "azure:a"],
  ["nobody after the user's no", { own: "checks", keys: "XAI", repository: "xai" }, "", /Left out `xai`/],
])("seats %s", async (_, given, names, notices = /^$/) => {
  expect(await machine(given).seating()).toMatchObject({ names, notices: expect.stringMatching(notices) });
});

test.each([
  [true, "openai claude gemini-cli", /^$/],
  [false, "", /checks alone.*config unset reviewers/],
])("asks once, and remembers %s", async (answer, names, notices) => {
  const { seating, settingsFile } = machine({ keys: "OPENAI", agents: "claude codex gemini grok" });
  const confirm = vi.fn(async (_) => answer);
  expect((await seating({ confirm })).names).toBe(names);
  expect(await seating({ confirm })).toMatchObject({ names, notices: expect.stringMatching(notices) });
  expect(confirm).toHaveBeenCalledOnce();
  expect(confirm.mock.calls[0][0].map(({ seat }) => seat.name)).toEqual(["openai", "claude", "gemini-cli"]);
  expect(readFileSync(settingsFile, "utf8")).toContain(answer ? "gemini-cli" : "checks");
});

test("a repository's backup cannot send the code to a new place, and the user's own can", async () => {
  const { box, seating } = machine({ named: "ollama:a,openai:a" });
  const backups = async () => (await seating()).seats.map(({ backupModel }) => backupModel);
  box.write({ ".quorum.yml": "backup-model: [ollama:b-cloud, openai:b]\n" });
  expect(await backups()).toEqual([undefined, "b"]);
  expect((await seating()).notices).toContain("Left out the backup `ollama:b-cloud`:");
  box.env.QUORUM_BACKUP_MODEL = "ollama:b-cloud";
  expect(await backups()).toEqual(["b-cloud", undefined]);
});

test("Gemini CLI is proposed after its successor, and not at all on a personal account", async () => {
  const proposed = async ({ seating }) => {
    const confirm = vi.fn(async (_) => undefined);
    await seating({ confirm });
    return confirm.mock.calls[0]?.[0].map(({ seat }) => seat.name);
  };
  expect(await proposed(machine({ agents: "gemini agy" }))).toEqual(["agy"]);
  const personal = machine({ agents: "gemini" });
  const { box } = personal;
  box.write({
    [join(box.home, ".gemini/settings.json")]: '{"security": {"auth": {"selectedType": "oauth-personal"}}}',
  });
  expect(await proposed(personal)).toBeUndefined();
  expect((await personal.seating()).notices).not.toContain("gemini-cli");
  expect((await box.report(["doctor"])).report.kinds).toContainEqual(
    expect.objectContaining({ kind: "gemini-cli", nextStep: expect.stringContaining("use `agy`") }),
  );
  box.env.GOOGLE_CLOUD_PROJECT = "shop";
  expect(await proposed(personal)).toEqual(["gemini-cli"]);
});

test("no answer seats nobody and is not remembered", async () => {
  const { seating, settingsFile } = machine({ keys: "OPENAI" });
  expect((await seating({ confirm: async () => undefined })).names).toBe("");
  expect(existsSync(settingsFile)).toBe(false);
});

test("an answer that cannot be saved still holds for this run", async () => {
  const { box, seating } = machine({ agents: "claude" });
  box.write({ [join(box.home, ".config")]: "a file" });
  expect(await seating({ confirm: async () => true })).toMatchObject({
    names: "claude",
    notices: expect.stringContaining("this run alone"),
  });
});

test.each<[Machine, string]>([
  [{ own: "claude, anthropic, codex, opencode:anthropic/opus" }, "codex"],
  [{ own: "claude" }, "claude"],
  [{ keys: "ANTHROPIC OPENAI GEMINI XAI" }, "openai gemini xai"],
])("the gate prefers another vendor than the author's: %j", async (given, names) => {
  expect((await machine(given).seating({ avoidVendor: "Anthropic" })).names).toBe(names);
});

test("a backup model goes to its kind", async () => {
  const { box, seating } = machine({ named: "gemini,openai" });
  box.env.QUORUM_BACKUP_MODEL = "Gemini:lite";
  expect((await seating()).seats.map(({ backupModel }) => backupModel)).toEqual(["lite", undefined]);
});

test.each([
  ["antropic", "Did you mean `anthropic`?"],
  ["claude-code:opus", "Did you mean `claude`?"],
  ["gpt-5", "Did you mean `openai:gpt-5`?"],
  ["command:", "names no program"],
  ['command:run "this', "never closed"],
])("the reviewer %s is a usage error", async (name, message) => {
  const { code, stderr } = await sandbox({ "a.txt": "a\n" }).quorum(["--reviewer", name]);
  expect(code).toBe(2);
  expect(stderr).toContain(message);
});
