import { expect, test } from "vitest";
import { sandboxWithModel } from "../support/fixtures.ts";
import { finds, sendJson } from "../support/scripted-model.ts";

async function changed(script?) {
  const { box } = await sandboxWithModel({}, script);
  box.write({ "a.py": "mean = total / 0\n" });
  box.env.QUORUM_CROSS_CHECK = "false";
  return box;
}

test("says who gets the code and how each call ended, in plain lines beside the result", async () => {
  const { stdout, stderr } = await (await changed()).quorum();
  expect(stderr).toMatch(
    /^Sending 1 file \(1 changed line\) to openai-compatible:one\.\n.*one: review done in [^\n]*\n$/,
  );
  expect(stdout).toMatch(/^No findings\./m);
  expect(stdout).not.toContain("\x1b");
});

test("writes no colour to a file, and tells the outcome", async () => {
  const box = await changed();
  const env = { FORCE_COLOR: "1" };
  expect((await box.quorum([], { env })).stdout).toContain("\x1b[");
  const { stdout, stderr } = await box.quorum(["-o", "../report.txt"], { env });
  expect([stdout, stderr.includes("No findings."), box.read("../report.txt").includes("\x1b")]).toEqual([
    "",
    true,
    false,
  ]);
});

test("a machine format that cannot tell a failure leaves it on standard error", async () => {
  const box = await changed(() => sendJson(401, { error: { message: "Wrong key" } }));
  const failed = await box.quorum(["--format", "rdjson"]);
  expect([failed.code, JSON.parse(failed.stdout).diagnostics]).toEqual([3, []]);
  expect(failed.stderr).toMatch(/Warning: openai-compatible:one failed: .*\nThe review failed/);
  expect((await box.quorum(["--format", "rdjson", "-r", "checks"])).stderr).toContain("No model read this change.");
});

test.each(["text", "markdown", "json"])("%s output cannot start a workflow command", async (format) => {
  const description = "Crashes.\n  ::error::forged\n```\n::stop-commands::x\n```\nand `##[error]forged`";
  const box = await changed(finds({ file: "a.py", line: 1, title: "Divides by zero", description }));
  const { stdout } = await box.quorum(["--format", format]);
  expect(stdout).toContain("forged");
  expect(stdout).not.toMatch(/^\s*::|##\[/m);
});
