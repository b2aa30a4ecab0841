import { expect, test } from "vitest";
import { AGENT_KINDS } from "../../../src/reviewers/kinds.ts";
import { API_KINDS } from "../../../src/settings/providers.ts";
import { sandbox, sandboxWithModel } from "../../support/fixtures.ts";
import { changedRepository, FINDING, seat, standIn } from "./stand-in.ts";

test("doctor really asks the seated reviewer, and sends none of the code", async () => {
  const { box, model } = await sandboxWithModel({ "private-name.js": "1\n" });
  box.write({ "private-name.js": "2\n" });
  const { code, stdout } = await box.quorum(["doctor"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/works +openai-compatible:one/);
  expect(model.calls).toHaveLength(1);
  expect(model.calls[0].text).not.toContain("private-name");
});

test("doctor says what failed, how to mend it, and what each reads", async () => {
  const box = changedRepository();
  const claude = standIn(box, "claude");
  standIn(box, "codex", undefined, "bwrap: denied");
  standIn(box, "grok", 'console.error("Not signed in"); process.exit(1);');
  const { code, report } = await box.report(["doctor", ...seat("claude", "codex", "grok", "openai")]);
  expect(code).toBe(3);
  expect(report.reviewers).toMatchObject([
    { status: "ok", vendor: "Anthropic", reads: expect.stringContaining("export") },
    { status: "ok", reads: expect.stringContaining("the prompt alone: its sandbox") },
    { status: "failed", reason: expect.stringContaining("grok login") },
    { status: "failed", reason: expect.stringContaining("OPENAI_API_KEY") },
  ]);
  expect(claude.runs()).toMatchObject([{ tree: {}, given: expect.not.stringContaining(FINDING.quote) }]);
});

test("doctor lists every kind and starts no agent that nobody chose, outside a repository too", async () => {
  const box = sandbox();
  const claude = standIn(box, "claude");
  const { code, report } = await box.report(["doctor"], { cwd: box.home });
  expect(code).toBe(0);
  expect(report.git).toMatchObject({ repository: null, problem: expect.stringContaining("not a git repository") });
  expect(report.kinds.map(({ kind }) => kind)).toEqual([...API_KINDS, ...AGENT_KINDS, "command"]);
  expect(report.kinds.filter(({ found }) => found)).toMatchObject([
    { kind: "claude", nextStep: expect.stringContaining("--reviewer claude") },
  ]);
  expect(report.kinds[0]).toMatchObject({ kind: "anthropic", nextStep: "Set ANTHROPIC_API_KEY." });
  expect(claude.runs()).toEqual([]);
});

test("doctor fails without git", async () => {
  const box = sandbox();
  const { code, stdout } = await box.quorum(["doctor"], { env: { PATH: box.home } });
  expect(code).toBe(2);
  expect(stdout).toContain("Install git");
});

test("doctor ends with its result, and does not say what a failed reviewer reads", async () => {
  const { box } = await sandboxWithModel();
  const doctor = async (...names: string[]) => (await box.quorum(["doctor", ...seat(...names)])).stdout;
  expect(await doctor("openai-compatible:one")).toMatch(/It reads.*\n\nReady: openai-compatible:one answered\.\n$/s);
  expect(await doctor("openai-compatible:one", "openai")).toMatch(/\nReady in part: .*, but openai failed\.\n$/);
  expect(await doctor("checks")).toMatch(/\nNo model reviews.*\n$/);
  const failed = await doctor("openai");
  expect(failed).toMatch(/\nNot ready: openai failed\.\n$/);
  expect(failed).not.toContain("It reads");
});

test("doctor says where the commit gate is installed", async () => {
  const box = sandbox({ ".gemini/settings.json": "{ broken" });
  expect((await box.quorum(["doctor"])).stdout).toMatch(/commit gate +not installed/);
  await box.quorum(["setup", "codex", "--project"]);
  await box.quorum(["setup", "git"]);
  expect((await box.quorum(["doctor"])).stdout).toMatch(
    /commit gate +codex, in\s.*hooks\.json\s+git, in\s.*pre-commit/,
  );
});
