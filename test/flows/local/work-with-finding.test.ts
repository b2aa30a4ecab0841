import { join } from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { BUNDLE } from "../../support/sandbox.ts";
import { finds } from "../../support/scripted-model.ts";

const FILE = "my cart é.py";
const FAULTY = "a = x / 0\r\nb = 1\r\nc = y[9]\r\nd = 1\r\ne = z.nope";
const FINDINGS = [
  { file: FILE, title: "Divides by zero", quote: "a = x / 0", fix: "a = x / 2" },
  { file: FILE, title: "Reads past the end", quote: "c = y[9]", fix: "c = y[0]" },
  { file: FILE, title: "Names a missing field", quote: "e = z.nope", fix: "e = z.name" },
];

async function reviewed() {
  const answer = { answer: "Because `x / 0` raises.", outcome: "stands" };
  const { box, model } = await sandboxWithModel({}, (call) =>
    call.text.startsWith("# Answer") ? answer : finds(...FINDINGS)(call),
  );
  box.write({ [FILE]: FAULTY });
  const { report } = await box.report();
  return { box, model, report, id: report.findings[0].id };
}

test("show prints the whole review with the cross-check's reasoning, and ask remembers the conversation", async () => {
  const { box, model, report, id } = await reviewed();
  const calls = model.calls.length;
  expect((await box.quorum(["show"])).stdout).toMatch(/Adjusts the code.*Cross-check by \S+ Traced it.*3 findings/s);
  expect((await box.report(["show"])).report).toEqual(report);
  expect(model.calls).toHaveLength(calls);

  expect((await box.quorum(["ask", id, "Why", "so?"])).stdout).toMatch(/`x \/ 0` raises.*The finding stands/s);
  await box.quorum(["ask", id, "Always?"]);
  expect(model.calls.at(-1)?.text).toMatch(/a = x \/ 0.*Why so\?.*raises.*Always\?/s);
  expect((await box.quorum(["show", id])).stdout).toMatch(/Asked: +Why so\?\n +Answer: Because/);

  await box.quorum(["-r", "openai-compatible:two"]);
  await box.quorum(["ask", id, "And you?"]);
  expect(model.calls.at(-1)).toMatchObject({ model: "two", text: expect.stringContaining("And you?") });

  model.script = () => "No JSON here.";
  expect(await box.quorum(["ask", id, "And?"])).toMatchObject({ code: 3, stdout: "" });
  expect((await box.quorum(["ask", id, "And?", "-r", "checks"])).code).toBe(2);
});

test("fix --dry-run changes nothing, and git makes of its patch what fix would", async () => {
  const { box } = await reviewed();
  const { code, stdout } = await box.quorum(["fix", "--dry-run"]);
  expect([code, box.read(FILE)]).toEqual([0, FAULTY]);
  expect((await box.run("git", ["apply"], { input: stdout })).code).toBe(0);
  const patched = box.read(FILE);
  box.write({ [FILE]: FAULTY });
  await box.quorum(["fix"]);
  expect([patched, patched === FAULTY]).toEqual([box.read(FILE), false]);
});

const script = process.platform === "linux" && which.sync("script", { nothrow: true });

test.skipIf(!script)("on a terminal, fix walks through the findings, and one undo takes it all back", async () => {
  const { box } = await reviewed();
  const input = ["k", "Why?", "a", "d", "y has ten", "what", "a", ""].join("\n");
  const command = `node "${join(BUNDLE, "quorum.cjs")}" fix`;
  const { stdout } = await box.run(String(script), ["-qec", command, "/dev/null"], { input });
  expect(stdout).toMatch(/raises.*2 fixed, 1 dismissed, 0 left open/s);
  expect(box.read(FILE)).toBe(FAULTY.replace("/ 0", "/ 2").replace("nope", "name"));
  expect((await box.quorum(["dismiss", "--list"])).stdout).toContain("y has ten");
  await box.quorum(["fix", "--undo"]);
  expect(box.read(FILE)).toBe(FAULTY);
});
