import { chmodSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox, sandboxWithModel } from "../../support/fixtures.ts";
import { isWindows } from "../../support/sandbox.ts";
import { finds } from "../../support/scripted-model.ts";

const FAULTY = "first = items[1]\r\nkept = True\r\nmean = total / 0";
const FINDINGS = [
  { file: "src/a.py", title: "Skips an item", quote: "first = items[1]", fix: "first = items[0]" },
  { file: "src/a.py", title: "Divides by zero", quote: "mean = total / 0", fix: "mean = total / count" },
  { file: "src/a.py", title: "Never read", quote: "kept = True" },
];

async function reviewed() {
  const { box } = await sandboxWithModel({}, finds(...FINDINGS));
  box.write({ "src/a.py": FAULTY });
  const { report } = await box.report(["--no-cross-check"]);
  return { box, ids: FINDINGS.map(({ title }) => report.findings.find((finding) => finding.title === title).id) };
}

test("applies every fix once, where the lines moved to, and keeps endings, mode and index", async () => {
  const { box } = await reviewed();
  const path = join(box.root, "src/a.py");
  box.write({ "src/a.py": `import os\r\n${FAULTY}` });
  chmodSync(path, 0o751);
  const { mode } = statSync(path);
  const { code, stdout } = await box.quorum(["fix"], { cwd: "src" });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Fixed: \w{8} {2}a\.py:1 {2}Skips an item$/m);
  expect(box.read("src/a.py")).toBe("import os\r\nfirst = items[0]\r\nkept = True\r\nmean = total / count");
  expect([statSync(path).mode, box.git("ls-files")]).toEqual([mode, ""]);
  expect((await box.quorum(["fix"])).stdout).toContain("No file was changed.");
});

test("applies the named fixes that still fit, and says why not the others", async () => {
  const { box, ids } = await reviewed();
  box.write({ "src/a.py": FAULTY.replace("/ 0", "/ size") });
  expect(await box.quorum(["fix", ids[0], "nonesuch"])).toMatchObject({ code: 2, stdout: "" });
  expect(box.read("src/a.py")).toContain("items[1]");

  const { code, stdout } = await box.quorum(["fix", ...ids.map((id) => id.slice(0, 5).toUpperCase())]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/Divides by zero\n {2}because the quoted lines are no longer there/);
  expect(stdout).toMatch(/Never read\n {2}because it has no fix/);
  expect(box.read("src/a.py")).toBe("first = items[0]\r\nkept = True\r\nmean = total / size");
});

test("leaves a dismissed finding's fix alone", async () => {
  const { box, ids } = await reviewed();
  await box.quorum(["dismiss", ids[0]]);
  await box.quorum(["fix"]);
  expect(box.read("src/a.py")).toBe(FAULTY.replace("/ 0", "/ count"));
});

test.skipIf(isWindows).each(["src", "src/a.py"])("never writes through a link at %s", async (name) => {
  const { box } = await reviewed();
  renameSync(join(box.root, name), join(box.home, "elsewhere"));
  symlinkSync(join(box.home, "elsewhere"), join(box.root, name));
  expect(await box.quorum(["fix"])).toMatchObject({ code: 1, stdout: expect.stringContaining("is a link") });
  expect(box.read("src/a.py")).toBe(FAULTY);
});

test("never writes outside the work tree, whatever the saved review says", async () => {
  const { box } = await reviewed();
  const saved = ".git/quorum/last-review.json";
  box.write({ "../a.py": FAULTY, [saved]: box.read(saved).replaceAll("src/a.py", "../a.py") });
  expect((await box.quorum(["fix"])).stdout).toContain("outside the repository");
  expect(box.read("../a.py")).toBe(FAULTY);
});

test("--undo takes back run after run, byte for byte, and never a later edit", async () => {
  const { box, ids } = await reviewed();
  await box.quorum(["fix", ids[0]]);
  const once = box.read("src/a.py");
  await box.quorum(["fix"]);
  const twice = box.read("src/a.py");
  box.write({ "src/a.py": `${twice}\r\nmine = 1` });
  expect(await box.quorum(["fix", "--undo"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("edited after"),
  });
  expect(box.read("src/a.py")).toContain("mine = 1");

  box.write({ "src/a.py": twice });
  for (const expected of [once, FAULTY]) {
    expect(await box.quorum(["fix", "--undo"], { cwd: "src" })).toMatchObject({ code: 0, stdout: "Restored: a.py\n" });
    expect(box.read("src/a.py")).toBe(expected);
  }
  expect((await box.quorum(["fix", "--undo"])).stdout).toContain("no fix to undo");
});

test("changes nothing where it cannot keep a way back", async () => {
  const { box } = await reviewed();
  box.write({ ".git/quorum/fix-history.json": '{"version": 2}' });
  expect(await box.quorum(["fix"])).toMatchObject({ code: 2, stderr: expect.stringContaining("Update Quorum") });
  expect(box.read("src/a.py")).toBe(FAULTY);
});

test("checks the fixes of a saved review again, as an earlier release saved them unchecked", async () => {
  const { box } = await reviewed();
  const saved = ".git/quorum/last-review.json";
  box.write({
    [saved]: box.read(saved).replace('"first = items[0]"', '""').replace("mean = total / count", "mean = (total"),
  });
  const { code, stdout } = await box.quorum(["fix"]);
  expect([code, box.read("src/a.py")]).toEqual([1, FAULTY]);
  expect(stdout).toMatch(/because the fix is empty.*does not parse.*No file was changed/s);
});

test("asks for a review first", async () => {
  expect(await sandbox().quorum(["fix"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Run `quorum` first"),
  });
});

test("a review that cannot be saved still succeeds, and offers no command that would fail", async () => {
  const { box } = await sandboxWithModel({}, finds(FINDINGS[0]));
  box.write({ "src/a.py": FAULTY, ".git/quorum": "in the way of the folder" });
  const { code, stdout } = await box.quorum(["--no-cross-check"]);
  expect([code, stdout.includes("Skips an item"), stdout.includes("quorum fix")]).toEqual([0, true, false]);
});
