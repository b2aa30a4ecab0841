import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TOKEN } from "../../support/github/hub.ts";
import { BUG, openShop, SHOP } from "./shop.ts";
import { KEYS, standInAgents, vendorApis, withoutScriptedModel } from "./vendors.ts";

const AGENTS = ["claude", "codex", "grok", "agy"];
const pretty = (value: object) => JSON.stringify(value, null, 2);

/** Every token here holds `dummy-secret`. */
const SUBSCRIPTIONS = {
  "claude-code-oauth-token": "dummy-secret-of-claude",
  "codex-access-token": "dummy-secret-of-codex",
  "codex-auth-json": pretty({ auth_mode: "chatgpt", tokens: { refresh_token: "dummy-secret-in-codex-file" } }),
  "grok-auth-json": pretty({ "https://auth.x.ai::client": { key: "dummy-secret-of-grok" } }),
  "agy-auth-json": pretty({ access_token: "dummy-secret-of-agy" }),
};

const withoutMasks = (log: string) => log.replace(/^::add-mask::.*$/gm, "");

test("subscriptions win over keys, and each agent gets its own credential, model and notes alone", async () => {
  const { box, push, commitBug } = await openShop(undefined, { ...SHOP, "grok.txt": "Note for Grok." });
  const apiCalls = await vendorApis(box);
  const agents = standInAgents(box);
  agents.add(...AGENTS);
  commitBug();
  const { outputs, stdout } = await push(
    { ...KEYS, ...SUBSCRIPTIONS, "grok-model": "grok-x", "gemini-model": "gemini-x", "grok-context-file": "grok.txt" },
    { env: { ANTHROPIC_API_KEY: "dummy-key-in-env" }, event: { repository: { private: false } } },
  );

  expect([outputs["provider-successes"], apiCalls]).toEqual(["claude,openai,gemini,grok", []]);
  const [claude, codex, grok, agy] = AGENTS.map(agents.runOf);
  const credentials = (run) => Object.values(run.env).filter((value) => /dummy/.test(value as string));
  expect([claude, codex, grok, agy].map(credentials)).toEqual([
    ["dummy-secret-of-claude"],
    ["dummy-secret-of-codex"],
    [],
    [],
  ]);
  expect(codex.signIn).toBe(SUBSCRIPTIONS["codex-auth-json"]);
  expect(JSON.parse(grok.signIn)["https://accounts.x.ai/sign-in"]).toEqual({ key: "dummy-secret-of-grok" });
  expect(JSON.parse(agy.signIn)).toEqual({ token: { access_token: "dummy-secret-of-agy" }, auth_method: "consumer" });
  expect(agy.env.SSH_CONNECTION).toBeTruthy();
  if (process.platform !== "win32") expect([codex.mode, grok.mode, agy.mode]).toEqual([0o600, 0o600, 0o600]);
  expect([grok.args, agy.args, claude.args].map((args) => /--model[=,]([^,]+)/.exec(args.join())?.[1])).toEqual([
    "grok-x",
    "gemini-x",
    undefined,
  ]);
  expect([grok, codex].map(({ prompt }) => prompt.includes("Note for Grok."))).toEqual([true, false]);
  // Its sandbox cannot start here, so Codex reviews without tools.
  expect(codex.args).toContain("features.shell_tool=false");
  expect(codex.args).not.toContain("danger-full-access");
  expect(stdout).toContain("::warning::This repository is public");
  expect(stdout).toContain("::add-mask::dummy-secret-in-codex-file");
  expect([...readdirSync(box.temp), ...readdirSync(box.home)]).toEqual([]);
});

test("no credential that an agent lets slip is shown, and the check command finds none", async () => {
  const slip = `
    if (agent === "grok") { console.error("Cannot use " + signIn); process.exit(1); }
    if (agent === "codex") fs.writeFileSync(file, '{"tokens": {"access_token": "dummy-secret-refreshed"}}');
    text = text.replace("never added", (signIn ?? env.CLAUDE_CODE_OAUTH_TOKEN).match(/dummy[\\w-]+/) + " dummy-secret-refreshed");`;
  const search = `
    const { readdirSync, readFileSync, statSync } = require("node:fs");
    const files = readdirSync("../..", { recursive: true }).map((name) => "../../" + name);
    const texts = files.filter((name) => statSync(name).isFile()).map((name) => readFileSync(name, "latin1"));
    const config = require("node:child_process").spawnSync("git", ["config", "--list"]).stdout;
    process.exit(/dumm[y]|extraheade[r]/i.test([JSON.stringify(process.env), config, ...texts].join()) ? 1 : 0);`;
  const { box, github, tracker, push, commitBug } = await openShop(undefined, { ...SHOP, "search.js": search });
  standInAgents(box, [BUG], slip).add(...AGENTS);
  commitBug();
  const inputs = { ...SUBSCRIPTIONS, "fix-check-command": "node search.js && node cart.test.js" };
  const { code, stdout, stderr, summary, outputs } = await push(inputs, { env: { GITHUB_TOKEN: TOKEN } });

  expect([code, outputs["provider-failures"], github.pulls.length]).toEqual([0, "grok", 1]);
  expect(tracker.issues[0].body).toContain("grok failed");
  const shown = [withoutMasks(stdout), stderr, summary, JSON.stringify([outputs, tracker.issues, github.pulls])];
  expect(shown.join()).not.toMatch(/dummy/);
  expect(stdout).not.toContain("is public");
});

test("`api` prefers the key, and `cli` uses the runner's own sign-in, at the named paths", async () => {
  const { box, push, commitBug } = await openShop();
  const apiCalls = await vendorApis(box);
  const agents = standInAgents(box);
  const paths = AGENTS.map((agent) => [`${agent}-cli-path`, box.addProgram(`own-${agent}`, agents.script(agent))]);
  commitBug();
  const modes = (mode: string, vendors: string[]) => Object.fromEntries(vendors.map((name) => [`${name}-auth`, mode]));

  const { "grok-auth-json": _grok, "agy-auth-json": _agy, ...subscriptions } = SUBSCRIPTIONS;
  await push({ ...KEYS, ...subscriptions, ...modes("api", ["claude", "openai"]) });
  expect([apiCalls.length, agents.runs()]).toEqual([3, []]);

  const inputs = { ...KEYS, ...modes("cli", ["claude", "openai", "grok", "agy"]), ...Object.fromEntries(paths) };
  await push({ ...inputs, "codex-sandbox": "danger-full-access" });
  expect(apiCalls).toHaveLength(3);
  expect(AGENTS.map((agent) => agents.runOf(agent).program)).toEqual(paths.map(([, path]) => path));
  expect(agents.runs().filter(({ env }) => env.HOME !== box.home || /dummy/.test(JSON.stringify(env)))).toEqual([]);
  expect(agents.runOf("codex").args).toContain("danger-full-access");
});

test("a kept home seats its agent, keeps its refreshed sign-in, and stays", async () => {
  const { box, push, commitBug } = await openShop();
  const agents = standInAgents(box);
  agents.add(...AGENTS);
  const refreshed = '{"tokens": {"refresh_token": "dummy-secret-kept"}}';
  box.write({ [join(box.home, "codex/auth.json")]: refreshed });
  commitBug();
  const { outputs, stdout } = await push({
    "codex-home": "~/codex",
    "codex-auth-json": SUBSCRIPTIONS["codex-auth-json"],
    "grok-home": join(box.home, "grok"),
    "grok-auth-json": SUBSCRIPTIONS["grok-auth-json"],
    "agy-home": join(box.home, "agy"),
  });
  expect(outputs).toMatchObject({ "provider-successes": "openai,gemini,grok", "provider-skips": "claude" });
  expect(agents.runOf("codex").signIn).toBe(refreshed);
  expect(agents.runOf("agy").env.HOME).toBe(join(box.home, "agy"));
  expect(readFileSync(join(box.home, "grok/auth.json"), "utf8")).toContain("dummy-secret-of-grok");
  expect(existsSync(join(box.home, "codex/auth.json"))).toBe(true);
  expect(stdout).toContain("::add-mask::dummy-secret-kept");
});

test("named reviewers take the inputs' keys and sign-ins, and nobody else is seated", async () => {
  const { box, push, commitBug } = await openShop();
  const apiCalls = await vendorApis(box);
  standInAgents(box).add(...AGENTS);
  commitBug();
  const { outputs } = await push({ ...KEYS, ...SUBSCRIPTIONS, reviewers: "openai:gpt-5.5, grok" });
  expect(outputs).toMatchObject({ "provider-successes": "openai:gpt-5.5,grok", "provider-skips": "" });
  expect(apiCalls).toMatchObject([{ key: KEYS["openai-api-key"] }]);
});

test("with every secret empty the step fails, unless the checks alone were asked for", async () => {
  const { box, push, commitBug } = await openShop();
  withoutScriptedModel(box);
  commitBug();
  const { code, outputs, stdout } = await push({ "anthropic-api-key": "" });
  expect([code, outputs.reviewed, outputs["provider-skips"]]).toEqual([1, "false", "claude,openai,gemini,grok"]);
  expect(stdout).toContain("No model read this change.");
  expect((await push({ reviewers: "checks" })).code).toBe(0);
});
