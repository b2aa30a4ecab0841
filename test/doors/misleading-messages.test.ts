import { expect, test } from "vitest";
import { sandbox, sandboxWithModel } from "../support/fixtures.ts";

test("an unrelated word gets no suggestion", async () => {
  const box = sandbox();
  for (const args of [["config", "get", "nonsense"], ["foo"], ["--reviewer", "banana"]]) {
    const { code, stderr } = await box.quorum(args);
    expect([code, stderr]).toEqual([2, expect.not.stringContaining("Did you mean")]);
  }
});

test("config unset removes a misspelt key", async () => {
  const box = sandbox();
  box.write({ ".quorum.yml": "efort: low\n# Ours\nfail-on: warning\n" });
  expect((await box.quorum(["config", "unset", "efort"])).stderr).toContain("Add --project");
  expect((await box.quorum(["config", "unset", "efort", "--project"])).code).toBe(0);
  expect(box.read(".quorum.yml")).toBe("# Ours\nfail-on: warning\n");
  expect((await box.quorum(["config", "unset", "efort", "--project"])).stderr).toContain("Did you mean `effort`?");
});

test("doctor asks for no variable that is set", async () => {
  const { box } = await sandboxWithModel({});
  const env = { OPENAI_COMPATIBLE_API_KEY: "", AZURE_OPENAI_ENDPOINT: box.env.OPENAI_COMPATIBLE_BASE_URL };
  const { stdout } = await box.quorum(["doctor"], { env });
  expect(stdout).toMatch(/openai-compatible +found +OPENAI_COMPATIBLE_BASE_URL is set/);
  expect(stdout).toMatch(/azure +- +Set AZURE_API_KEY, and name/);
});

test("a dry run under a cap that fits no call does not say that calls would be made", async () => {
  const { box } = await sandboxWithModel({});
  box.write({ "a.py": "a = 1\n" });
  const env = { ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: box.env.OPENAI_COMPATIBLE_BASE_URL };
  const { stdout } = await box.quorum(["--dry-run", "--max-cost", "0.001", "-r", "anthropic"], { env });
  expect(stdout).toMatch(/^Without the cost cap, would send.*no call would be made.*Without the cost cap, a review/s);
});
