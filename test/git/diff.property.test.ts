import fc from "fast-check";
import { expect, test } from "vitest";
import { withChange } from "../../src/git/change/change.ts";
import { diffContents, readContents } from "../../src/git/change/file-diff.ts";
import { openRepository } from "../../src/git/repository.ts";
import { locateQuote } from "../../src/review/ground/locate-quote.ts";
import { sandbox } from "../support/fixtures.ts";

const line = fc.oneof(
  fc.constantFrom(
    "",
    "}",
    "-- x",
    "++ y",
    "--- a/1",
    "+++ b/1",
    "diff --git a/1 b/1",
    "@@ -1 +1 @@",
    "\\ No newline at end of file",
  ),
  fc.string({ unit: "grapheme", maxLength: 6 }),
);
const text = fc
  .tuple(fc.array(line, { maxLength: 14 }), fc.constantFrom("\n", "\r\n"), fc.boolean())
  .map(([lines, ending, isClosed]) => lines.join(ending) + (isClosed ? ending : ""));

test("the edits of any diff turn the old lines into the new ones", async () => {
  const pairs = fc.sample(fc.tuple(text, text), { seed: 7, numRuns: 300 });
  const side = (which: number) => Object.fromEntries(pairs.map((pair, index) => [`${index}.txt`, pair[which]]));
  const box = sandbox(side(0));
  box.write(side(1));
  const diffs = await withChange(
    await openRepository(box.root, box.env),
    { kind: "uncommitted" },
    async ({ repo, files }) => diffContents(repo, (await readContents(repo, files)).text),
  );
  expect(diffs.length).toBeGreaterThan(280);
  for (const { oldLines, newLines, edits } of diffs) {
    const patched = [...oldLines];
    for (const { oldStart, oldCount, newStart, newCount } of edits.toReversed()) {
      patched.splice(oldStart - 1, oldCount, ...newLines.slice(newStart - 1, newStart - 1 + newCount));
    }
    expect(patched).toEqual(newLines);
  }
});

test("any run of lines is found where it stands, however it is indented", () => {
  const property = fc.property(fc.array(line, { minLength: 1 }), fc.nat(), fc.nat(3), (texts, at, more) => {
    const lines = texts.map((text, index) => `  ${text} <${index}>`);
    const first = at % lines.length;
    const quoted = lines.slice(first, first + 1 + more);
    expect(locateQuote(quoted.map((text) => text.trim()).join("\n\t"), lines)).toMatchObject([
      { line: first + 1, endLine: first + quoted.length },
    ]);
  });
  fc.assert(property, { seed: 7 });
});
