import { expect, test } from "vitest";
import { sandbox, sandboxWithModel } from "../support/fixtures.ts";
import { reply, sendJson } from "../support/scripted-model.ts";
import { GATED, numbered, shop } from "./pull-request/shop.ts";

test("a partial review fails in the terminal, unless the user opts out", async () => {
  const { box } = await sandboxWithModel({ "a.js": "a();\n" }, ({ text }) =>
    text.includes("**Security") || /^.{0,6}Security\b/m.test(text) ? sendJson(400, {}) : reply(),
  );
  box.write({ "a.js": "b();\n" });
  const run = (...flags: string[]) => box.report(["--no-impact", "--lens", "code,security", ...flags]);
  const { code, report, stderr } = await run();
  expect([code, report.status]).toEqual([3, "partial"]);
  expect(stderr).toMatch(/An incomplete review fails, because `fail-on` is critical.*--no-strict/);
  expect((await run("--no-strict")).code).toBe(0);
  expect((await run("--fail-on", "never")).code).toBe(0);
  expect((await run("--fail-on", "never", "--strict")).code).toBe(3);
  box.write({ ".quorum.yml": "strict: false\n" });
  expect((await run()).code).toBe(0);
});

test("deleting large data is complete, while large code is not, and the advice names the file's reason", async () => {
  const data = JSON.stringify(Array(20_000).fill("abcd"));
  const { box } = await sandboxWithModel({ "dump.csv": "a,b,c\n".repeat(200_000), "a.json": data, "b.js": data });
  box.write({ "dump.csv": null, "a.json": null, "docker.env": "set -a\nPORT=80\nHTTP_PROXY\n" });
  expect((await box.report()).code).toBe(0);
  box.write({ "b.js": null });
  const { code, stderr } = await box.report();
  expect(code).toBe(3);
  expect(stderr).toContain("Mend the reason that is listed with each unread file");
});

test.each([
  ["nobody found", [], {}, "", 3],
  ["an empty key", [], { ANTHROPIC_API_KEY: "" }, "", 3],
  ["a wish for checks and a model that has no key", [], {}, "reviewers: [anthropic, checks]", 3],
  ["checks by flag", ["-r", "checks"], {}, "", 0],
  ["checks by the repository's settings", [], {}, "reviewers: checks", 0],
  ["checks under --strict", ["-r", "checks", "--strict"], {}, "", 3],
])("a review without a model: %s", async (_, flags, env, settings, code) => {
  const box = sandbox({ "a.txt": "a\n", ".quorum.yml": settings });
  box.write({ "a.txt": "b\n" });
  const result = await box.report(flags, { env });
  expect([result.code, result.report.status]).toEqual([code, "checks-only"]);
  if (flags.includes("--strict")) return;
  box.write({ "report.json": result.stdout });
  expect((await box.quorum(["merge", "report.json"])).code).toBe(code);
});

test("a required check with an empty key is red, and says what to do", async () => {
  const { pull } = await shop({ head: { "a.js": numbered(3) } });
  const env = { QUORUM_REVIEWERS: "", OPENAI_COMPATIBLE_API_KEY: "", OPENAI_COMPATIBLE_BASE_URL: "" };
  const { code, stdout } = await pull.run({ ...GATED, env });
  expect(code).toBe(1);
  expect(stdout).toMatch(/::error::No model read this change.*`reviewers: checks`.*`strict: false`/);
  for (const inputs of [{ strict: false }, { reviewers: "checks" }, { "fail-on": "never" }]) {
    expect((await pull.run({ inputs: { ...GATED.inputs, ...inputs }, env })).code).toBe(0);
  }
});

test("a report of the chosen checks leaves no gap beside a reviewer's reply", async () => {
  const box = sandbox({ "a.txt": "a\n" });
  box.write({ "a.txt": "b\n" });
  box.write({ "checks.json": (await box.report(["-r", "checks"])).stdout, "one.json": JSON.stringify(reply()) });
  expect(await box.report(["merge", "checks.json", "one.json"])).toMatchObject({
    code: 0,
    report: { status: "reviewed" },
  });
});

test("the bare command does not pass a pull request that it has no token to read", async () => {
  const box = sandbox({ "a.txt": "a\n" });
  const env = { GITHUB_EVENT_NAME: "pull_request", GITHUB_EVENT_PATH: "event.json" };
  expect(await box.quorum([], { env })).toMatchObject({ code: 2, stderr: expect.stringContaining("no GITHUB_TOKEN") });
  expect((await box.quorum(["--no-strict"], { env })).code).toBe(0);
});
