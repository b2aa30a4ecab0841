import { join } from "node:path";
import { expect, test } from "vitest";
import { findByIds } from "../../../src/flows/local/store/find-by-id.ts";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { finds } from "../../support/scripted-model.ts";

const STORE = ".git/quorum/dismissals.json";
const TITLES = ["Divides by zero", "Leaks the socket", "Ignores errors", "Sorts as text"];

async function reviewed(count = 1) {
  const findings = TITLES.slice(0, count).map((title, at) => ({ file: `f${at}.py`, title, quote: `step(${at})` }));
  const { box } = await sandboxWithModel({}, finds(...findings));
  box.env.QUORUM_CROSS_CHECK = "false";
  box.write(Object.fromEntries(findings.map(({ file, quote }) => [file, `${quote}\n`])));
  return { box, ids: (await box.report()).report.findings.map(({ id }) => id) };
}

test("a dismissed finding stays away when its code moves, in other worktrees too, until it is taken back", async () => {
  const { box, ids } = await reviewed();
  expect((await box.quorum(["dismiss", ...ids, "--reason", "never zero"])).code).toBe(0);
  expect((await box.quorum(["dismiss", "--list"])).stdout).toMatch(/Divides by zero\n {2}dismissed on .*: never zero/);

  const cwd = join(box.folder, "other");
  box.git("worktree", "add", "-q", cwd);
  box.write({ "../other/f0.py": "import os\n\nstep(0)\n" });
  expect((await box.report([], { cwd })).report).toMatchObject({ findings: [], dropped: [{ title: TITLES[0] }] });

  expect((await box.quorum(["dismiss", "--undo", ...ids], { cwd })).code).toBe(0);
  expect((await box.report([], { cwd })).report.findings).toMatchObject([{ line: 3 }]);
});

test("writers at the same time lose nothing", async () => {
  const { box, ids } = await reviewed(4);
  await Promise.all(ids.map((id) => box.quorum(["dismiss", id])));
  const stored = JSON.parse(box.read(STORE)).data.map(({ id }) => id);
  expect(stored.sort()).toEqual(ids.sort());
  expect(stored).toHaveLength(4);
});

test.each([
  ['{"version": 1, "data": [{"id": "12', "is damaged"],
  ['{"version": 2, "data": {}}', "Update Quorum"],
])("leaves %s as it is, and reviews go on", async (content, words) => {
  const { box, ids } = await reviewed();
  box.write({ [STORE]: content });
  expect(await box.quorum(["dismiss", ...ids])).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  expect((await box.report()).report.notices).toEqual([expect.stringContaining(words)]);
  expect(box.read(STORE)).toBe(content);
});

test("the start of an id must name one finding", () => {
  const find = (id: string) => findByIds([{ id: "ab12" }, { id: "ab34" }], [id], { among: "here", nextStep: "" });
  expect(find("ab1")).toEqual([{ id: "ab12" }]);
  expect(() => find("ab")).toThrow("could mean ab12 or ab34");
  expect(() => find("")).toThrow("There is no finding");
});
