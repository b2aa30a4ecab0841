import fc from "fast-check";
import { expect, test } from "vitest";
import { anchorOf } from "../../../src/flows/pull-request/post/anchors.ts";
import { withChange } from "../../../src/git/change/change.ts";
import { diffContents, readContents } from "../../../src/git/change/file-diff.ts";
import { openRepository } from "../../../src/git/repository.ts";
import { sandbox } from "../../support/fixtures.ts";

test("a line takes a comment exactly where git's diff shows it, and a range stays in its hunk", async () => {
  const fate = fc.constantFrom(...Array(12).fill("keep"), "edit", "delete", "add");
  const plans = fc.sample(fc.array(fate, { minLength: 1, maxLength: 60, size: "max" }), { seed: 1, numRuns: 60 });
  const filesOf = (lineOf: (fate: string, index: number) => string) =>
    Object.fromEntries(plans.map((plan, file) => [`${file}.txt`, plan.map(lineOf).join("")]));
  const box = sandbox(filesOf((_, index) => `line ${index}\n`));
  box.commit(
    filesOf((fate, at) => ({ keep: `line ${at}\n`, edit: `new ${at}\n`, delete: "", add: `line ${at}\nmore\n` })[fate]),
  );

  const diffs = await withChange(
    await openRepository(box.root, box.env),
    { kind: "commit", revision: "HEAD" },
    async (change) => diffContents(change.repo, (await readContents(change.repo, change.files)).text),
  );
  expect(diffs.length).toBeGreaterThan(40);
  for (const diff of diffs) {
    const headers = box.git("diff", "-U3", "HEAD~", "HEAD", "--", diff.path).matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm);
    const hunks = [...headers].map(([, first, count = "1"]) => ({
      first: Number(first),
      last: Number(first) + Number(count) - 1,
    }));
    diff.newLines.forEach((text, index) => {
      const line = index + 1;
      const hunk = hunks.find(({ first, last }) => first <= line && line <= last);
      expect(anchorOf({ line, endLine: null }, diff)?.last).toBe(hunk && line);
      const end = text.startsWith("line")
        ? { kind: "unchanged", oldLine: Number(text.slice(5)) + 1 }
        : { kind: "added" };
      if (hunk) expect(anchorOf({ line, endLine: null }, diff).ends).toMatchObject([end, end]);
      if (hunk) expect(anchorOf({ line, endLine: 100 }, diff)).toMatchObject({ first: line, last: hunk.last });
    });
  }
});
