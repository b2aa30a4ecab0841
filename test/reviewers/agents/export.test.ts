import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { borrowExport } from "../../../src/reviewers/agents/export-tree.ts";

const treeOf = (paths: string[]) => ({
  isWhole: async () => true,
  list: async () => paths,
  read: async (wanted: readonly string[]) => new Map(wanted.map((path) => [path, ""])),
  search: async () => [],
  callers: async () => [],
});

test("a name that climbs out, or that the file system cannot hold, is left out", async () => {
  const paths = [
    "../out.txt",
    "a/../../out.txt",
    "..\\out.txt",
    ".claude./settings.json",
    "x".repeat(300),
    "ok",
    "ok/clash",
  ];
  const { path, isWhole, release } = borrowExport(treeOf(paths), "");
  onTestFinished(release);
  await isWhole;
  expect(readdirSync(path, { recursive: true })).toEqual(["ok"]);
  expect(existsSync(join(path, "../out.txt"))).toBe(false);
});

test("of a huge tree, the files nearest the change go in", async () => {
  const far = Array.from({ length: 6000 }, (_, index) => `far/${index}`);
  const tree = treeOf([...far, "pkg/lib/helper.js", "pkg/src/changed.js"]);
  const { path, isWhole, release } = borrowExport(tree, "## pkg/src/changed.js\n");
  onTestFinished(release);
  expect(await isWhole).toBe(false);
  expect(["pkg/lib/helper.js", "far/5999"].map((name) => existsSync(join(path, name)))).toEqual([true, false]);
});

test("the export stays until its last reader is done", async () => {
  const tree = treeOf(["a.js"]);
  const [first, second] = [borrowExport(tree, ""), borrowExport(tree, "")];
  await first.isWhole;
  first.release();
  first.release();
  expect(readdirSync(second.path)).toEqual(["a.js"]);
  second.release();
  expect(existsSync(second.path)).toBe(false);
});
