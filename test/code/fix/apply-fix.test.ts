import fc from "fast-check";
import { expect, test } from "vitest";
import { applyFixes, type Fix } from "../../../src/code/fix/apply-fix.ts";

/** Files are written one character to a byte. */
async function apply(file: string, ...fixes: Partial<Fix>[]) {
  const whole = fixes.map((fix) => ({ line: 2, quote: "b", fix: "B", ...fix }));
  const { bytes, outcomes } = await applyFixes("notes.txt", Buffer.from(file, "latin1"), whole);
  return [bytes.toString("latin1"), ...outcomes];
}

test.each([
  ["CRLF", "a\r\nb\r\nc\r\n", { fix: "B\nC" }, "a\r\nB\r\nC\r\nc\r\n"],
  ["mixed endings", "a\nb\r\nc\nd\n", { quote: "b\nc", fix: "B\nc" }, "a\nB\r\nc\nd\n"],
  ["a byte order mark", "\xef\xbb\xbfb\nc\n", { line: 1 }, "\xef\xbb\xbfB\nc\n"],
  ["no last newline", "a\r\nb", { fix: "b\nc\n" }, "a\r\nb\r\nc"],
  ["no last newline, on a deletion", "a\nb", { line: 1, quote: "a\nb", fix: "a" }, "a"],
  ["UTF-16", "\xff\xfea\0\n\0b\0\n\0", { fix: "é" }, "\xff\xfea\0\n\0\xe9\0\n\0"],
  ["big-endian UTF-16", "\xfe\xff\0a\0\n\0b", {}, "\xfe\xff\0a\0\n\0B"],
  ["Latin-1 elsewhere", "caf\xe9\nb\n", {}, "caf\xe9\nB\n"],
  ["UTF-8", "a\nb\n", { fix: "é$&" }, "a\n\xc3\xa9$&\n"],
  ["moved lines", "new\nnew\na\nb\n", {}, "new\nnew\na\nB\n"],
  ["a quote that ends in an empty line", "a\nb\n\nc\n", { quote: "b\n", fix: "B\n" }, "a\nB\n\nc\n"],
])("keeps %s", async (_, file, fix, expected) => {
  expect(await apply(file, fix)).toEqual([expected, "applied"]);
});

const amid = { firstLine: 1, lines: ["a", "b", "c"] };

test.each([
  ["gone", "a\nbb\n", {}],
  ["already-applied", "a\nB\n", {}],
  ["already-applied", "a\nguard\nb\n", { fix: "guard\nb" }],
  ["ambiguous", "x\na\nb\nb\n", {}],
  ["ambiguous", "a\nb\nc\na\nb\nc\n", { excerpt: amid, copies: 1 }],
  ["ambiguous", "a\nmended\nc\nx\nb\n", { excerpt: amid, copies: 2 }],
  ["ambiguous", `a\nmended\nc\n${"x\n".repeat(5)}b\n`, { excerpt: amid, copies: 1 }],
  ["encoding", "caf\xe9\nb\n", { fix: "thé" }],
  ["encoding", "a\nx < 'caf\xe9'\n", { quote: "x < 'caf\ufffd'", fix: "x > 'caf\ufffd'" }],
  ["encoding", "\xff\xfe\0\xd8\n\0b\0\n\0", {}],
  ["empty", "a\nb\n", { fix: "" }],
  ["masked", "a\nb\n", { fix: "key = '[masked secret]'" }],
  ["no-fix", "a\nb\n", { fix: null }],
])("changes nothing when %s: %j", async (outcome, file, fix) => {
  expect(await apply(file, fix)).toEqual([file, outcome]);
});

test("tells the quoted lines from a copy by their neighbours, even if the copy moved to their line", async () => {
  expect(await apply("x\nb\ny\na\nb\nc\n", { excerpt: amid, copies: 2 })).toEqual(["x\nb\ny\na\nB\nc\n", "applied"]);
});

test("applies several fixes, and the first of two that overlap", async () => {
  const fixes = [{ fix: "B\nB" }, { line: 1, quote: "a\nb", fix: "X" }, { line: 3, quote: "c", fix: "C" }];
  expect(await apply("a\nb\nc\n", ...fixes)).toEqual(["a\nB\nB\nC\n", "applied", "overlaps", "applied"]);
});

test("leaves every other byte of any file", async () => {
  const bytes = fc.uint8Array({ maxLength: 60 }).map((array) => Buffer.from(array).toString("latin1"));
  await fc.assert(
    fc.asyncProperty(bytes, bytes, fc.constantFrom("\n", "\r\n"), async (head, tail, ending) => {
      const around = (line: string) => `#${head}\n${line}${ending}${tail}`;
      expect(await apply(around("wrong()"), { quote: "wrong()", fix: "right()" })).toEqual([
        around("right()"),
        "applied",
      ]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
