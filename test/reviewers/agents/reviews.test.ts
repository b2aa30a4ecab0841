import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { reply } from "../../support/scripted-model.ts";
import { changedRepository, FINDING, KINDS, PRINTS, print, REVIEW, seat, standIn } from "./stand-in.ts";

const CREDENTIALS = {
  claude: "CLAUDE_CODE_OAUTH_TOKEN",
  codex: "CODEX_ACCESS_TOKEN",
  "gemini-cli": "GEMINI_API_KEY",
  agy: "GEMINI_API_KEY",
  grok: "XAI_API_KEY",
  opencode: "OPENROUTER_API_KEY",
  ante: "DEEPSEEK_API_KEY",
};

test("all seven review together, each with its own credentials alone", async () => {
  const box = changedRepository();
  const agents = KINDS.map((kind) => standIn(box, kind));
  const names = [...Object.values(CREDENTIALS), "GITHUB_TOKEN", "INPUT_OPENAI-API-KEY", "AWS_SECRET_ACCESS_KEY"];
  const env = { ...Object.fromEntries(names.map((name) => [name, "dummy-secret"])), GIT_DIR: join(box.root, ".git") };
  const models = { opencode: ":openrouter/z-ai/glm", ante: ":deepseek/chat" };
  const { report } = await box.report(seat(...KINDS.map((kind) => kind + (models[kind] ?? ""))), { env });

  expect(report.status).toBe("reviewed");
  expect(report.findings).toMatchObject([{ title: FINDING.title, support: "agreed" }]);
  expect(report.findings[0].sources).toHaveLength(7);
  for (const [index, kind] of KINDS.entries()) {
    const [run] = agents[index].runs();
    expect(report.reviewers[index]).toMatchObject({
      inputTokens: 700,
      outputTokens: 30,
      costUsd: kind === "claude" ? 0.25 : null,
    });
    expect(Object.keys(env).filter((name) => name in run.env)).toEqual([CREDENTIALS[kind] ?? []].flat());
    expect(run.env.QUORUM_REVIEWING).toBe("1");
    expect(run.given).toContain(FINDING.quote);
    expect(run.args.join(" ")).not.toContain(FINDING.quote);
  }
  expect(readdirSync(box.temp)).toEqual([]);
});

test("agents share one export, masked, without excluded files or agent settings at any depth", async () => {
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const barred =
    ".claude/settings.json pkg/.Codex/config.toml pkg/deep/AGENTS.md CLAUDE.local.md .mcp.json opencode.jsonc .gemini/.env .env bunfig.toml private/plan.js";
  const box = changedRepository({
    ...Object.fromEntries(barred.split(" ").map((name) => [name, "# nothing\n"])),
    "pkg/agents.js": `export const token = "${token}";\n`,
  });
  const [claude, gemini, grok] = ["claude", "gemini-cli", "grok"].map((kind) => standIn(box, kind));
  await box.report([...seat("claude", "gemini-cli", "grok"), "--exclude", "private/**"]);

  const [{ tree, cwd }] = claude.runs();
  expect(Object.keys(tree).sort()).toEqual(["a.js", "pkg/agents.js"]);
  expect(tree["a.js"]).toContain(FINDING.quote);
  expect(tree["pkg/agents.js"]).not.toContain(token);
  expect(gemini.runs()[0].cwd).toBe(cwd);
  expect(grok.runs()[0].tree).toEqual({});
});

test("--no-explore gives an empty folder and no tools", async () => {
  const box = changedRepository();
  const kinds = ["claude", "codex", "gemini-cli", "opencode"];
  const agents = kinds.map((kind) => standIn(box, kind));
  await box.report([...seat(...kinds), "--no-explore"]);

  const [claude, codex, gemini, opencode] = agents.map(({ runs }) => runs()[0]);
  expect([claude, codex, gemini, opencode].map(({ tree }) => tree)).toEqual([{}, {}, {}, {}]);
  expect(claude.args[claude.args.indexOf("--tools") + 1]).toBe("");
  expect(codex.args).toContain("features.shell_tool=false");
  expect(gemini.given).not.toContain('decision = "allow"');
  expect(JSON.parse(opencode.env.OPENCODE_CONFIG_CONTENT).agent.quorum.permission).toEqual({ "*": "deny" });
});

test.each([
  ["started", true],
  ["bwrap: No permissions to create a new namespace", false],
  ["started\nopen", false],
])("Codex has a shell only in a sandbox that works: %j", async (sandboxSays, hasShell) => {
  const box = changedRepository();
  const codex = standIn(box, "codex", undefined, sandboxSays);
  const { report } = await box.report(seat("codex"));
  expect(report.status).toBe("reviewed");
  expect(codex.runs()[0].args).toContain(`features.shell_tool=${hasShell && process.platform !== "win32"}`);
});

test("the user's own gateway and provider key stay, and their hooks and MCP servers do not", async () => {
  const box = changedRepository();
  box.write({
    [join(box.home, ".claude/settings.json")]:
      '\ufeff{"env": {"ANTHROPIC_BASE_URL": "http://gateway.test"}, "hooks": {"Stop": "my-hook"}}',
    [join(box.home, ".codex/config.toml")]:
      'model_provider = "own"\n[model_providers.own]\nenv_key = "OWN_KEY"\n[mcp_servers."my.server"]\n',
  });
  const [claude, codex] = ["claude", "codex"].map((kind) => standIn(box, kind));
  await box.report(seat("claude", "codex"), { env: { OWN_KEY: "dummy-own" } });

  expect(claude.runs()[0].given).toContain("http://gateway.test");
  expect(claude.runs()[0].given).not.toContain("my-hook");
  expect(codex.runs()[0].env.OWN_KEY).toBe("dummy-own");
  expect(codex.runs()[0].args).toContain('mcp_servers={"my.server"={enabled=false}}');
});

test("an application's key in .env does not reach an agent", async () => {
  const box = changedRepository({ ".gitignore": ".env\n" });
  box.write({ ".env": "ANTHROPIC_API_KEY=dummy-of-the-app\n" });
  const claude = standIn(box, "claude");
  await box.report(seat("claude"));
  expect(claude.runs()[0].env.ANTHROPIC_API_KEY).toBeUndefined();
});

test("@path reaches no agent that would attach it, and the quote still fits the code", async () => {
  const box = changedRepository();
  const line = 'import secret from "@/secret.txt";';
  box.write({ "a.js": `${line}\n` });
  const echo = `const finding = { file: "a.js", title: "Leaks", quote: /import secret.*;/.exec(given)[0] };
    console.log(JSON.stringify({ text: JSON.stringify({ summary: "One.", findings: [finding] }) }));`;
  const grok = standIn(box, "grok", echo);
  const { report } = await box.report(seat("grok"));
  expect(grok.runs()[0].given).not.toContain("@");
  expect(report.findings).toMatchObject([{ line: 1, quote: line }]);
});

test("a file named by its full path in the export is found", async () => {
  const box = changedRepository();
  const text = JSON.stringify(reply({ ...FINDING, file: "FILE" }));
  const answer = `${JSON.stringify(text)}.replace('"FILE"', JSON.stringify(require("node:path").resolve("a.js")))`;
  standIn(box, "claude", `console.log(JSON.stringify({ type: "result", result: ${answer} }));`);
  expect((await box.report(seat("claude"))).report.findings).toMatchObject([{ file: "a.js" }]);
});

test("model and effort are passed on, and the backup model takes over when the quota is spent", async () => {
  const box = changedRepository();
  const spent = print(JSON.stringify({ type: "result", is_error: true, result: "You've hit your weekly limit" }));
  const claude = standIn(
    box,
    "claude",
    `if (args.includes("--model=opus")) ${spent} else ${print(PRINTS.claude(REVIEW))}`,
  );
  const { report } = await box.report([...seat("claude:opus"), "--effort", "min"], {
    env: { QUORUM_BACKUP_MODEL: "claude:sonnet" },
  });
  expect(report.status).toBe("reviewed");
  expect(claude.runs().map(({ args }) => args.slice(-3).join(" "))).toEqual([
    "--effort low --model=opus",
    "--effort low --model=sonnet",
  ]);
});
