import fc from "fast-check";
import { expect, test } from "vitest";
import { markFile } from "../../../src/finding/identity/code-mark.ts";
import { readMemory, summaryMarker } from "../../../src/flows/pull-request/memory/memory.ts";
import { findRead, recordRead } from "../../../src/flows/pull-request/memory/read-files.ts";
import { gitHubDialect } from "../../../src/hosts/github/dialect.ts";
import { readMarker, writeMarker } from "../../../src/hosts/marker.ts";
import { fitBody } from "../../../src/render/markdown/blocks.ts";
import { markdownBlock, markdownProse } from "../../../src/render/markdown/text.ts";
import { BAD_LINE, cart } from "./shop.ts";

const RUNS = { seed: 1, numRuns: 200 };
const pieces = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom("-->", "<!--", "\n", "```", writeMarker("summary", {})),
);
const text = fc.array(pieces).map((parts) => parts.join(""));
const RECAP = { head: "abc", overview: "", latest: "", reviewers: [], costUsd: 0 };

test("a marker gives back its data and the text after it, and is one HTML comment", () => {
  const property = fc.property(text, text, (data, rest) => {
    const marker = writeMarker("summary", { data });
    expect(readMarker("summary", marker + rest)).toEqual({ data: { data }, rest });
    expect(readMarker("findings", marker)).toBeUndefined();
    expect(marker.slice(4, -3)).not.toMatch(/--|[>\n]/);
  });
  fc.assert(property, RUNS);
});

test("a marker counts only at the start of a body, where no foreign text can put one", () => {
  const property = fc.property(text, (foreign) => {
    const forged = writeMarker("summary", {}) + foreign;
    for (const body of [`Quoting: ${forged}`, markdownProse(forged), markdownBlock(forged)]) {
      expect(readMarker("summary", body)).toBeUndefined();
    }
  });
  fc.assert(property, RUNS);
});

test("a marker that is damaged, of another shape or of another version is no memory, and no error", () => {
  const whole = summaryMarker(RECAP, [], () => undefined);
  expect(readMemory(whole)).toEqual({ ...RECAP, findings: [] });
  expect(readMemory(whole.replace(" v1 ", " v2 "))).toBeUndefined();
  const property = fc.property(
    fc.nat(whole.length - 10),
    fc.integer({ min: 8, max: 40 }),
    fc.jsonValue(),
    (at, cut, other) => {
      expect(readMemory(whole.slice(0, at) + whole.slice(at + cut))).toBeUndefined();
      expect(readMemory(writeMarker("summary", other))).toBeUndefined();
    },
  );
  fc.assert(property, RUNS);
});

const fileOf = (index: number, blob = "new") => ({
  path: `src/${index}.js`,
  before: undefined,
  after: { path: "", mode: "", blob, size: 1 },
});

const THESE = { prompts: "these", panel: "panel", rules: new Map() };

test.each([10, 2000, 20_000])(
  "the record of %d reviewed files fits, and no edited or unread file passes for read",
  (count) => {
    const files = Array.from({ length: count }, (_, index) => fileOf(index));
    const coverage = { reviewed: files.slice(1).map(({ path }) => path), notReviewed: [] };
    const marker = summaryMarker(RECAP, [], () =>
      recordRead(files, { coverage }, { salt: "salt", instructions: THESE }),
    );
    expect(marker.length).toBeLessThan(65_536 / 2);

    const read = findRead(files.with(1, fileOf(1, "edited")), readMemory(marker)?.read, THESE).alreadyReviewed;
    expect([read.has("src/0.js"), read.has("src/1.js")]).toEqual([false, false]);
    expect(count - read.size).toBeLessThanOrEqual(count > 2000 ? 50 : 2);
    for (const other of [{ prompts: "others" }, { panel: "another" }]) {
      expect(findRead(files, readMemory(marker)?.read, { ...THESE, ...other }).alreadyReviewed.size).toBe(0);
    }
  },
);

test("marked code is found again under any lines added around its function", () => {
  const lines = cart(BAD_LINE).split("\n");
  const mark = markFile(lines).mark({ line: 3, endLine: null, deleted: false });
  const others = fc
    .array(fc.constantFrom("", "// note", "const a = 1;", "function other() {\n  return 1;\n}"))
    .map((parts) => parts.flatMap((part) => part.split("\n")));
  const property = fc.property(others, others, (above, below) => {
    expect(markFile([...above, ...lines, ...below]).find(mark, 3)).toEqual({
      line: above.length + 3,
      isUnchanged: true,
      isSure: true,
    });
    expect(markFile([...above, ...below]).find(mark, 3)).toBeUndefined();
  });
  fc.assert(property, RUNS);
});

test("a body keeps its head and tail within the limit, and says when it left parts out", () => {
  const property = fc.property(fc.array(fc.string({ minLength: 1, maxLength: 400, size: "max" })), (parts) => {
    const body = fitBody(gitHubDialect(""), { head: ["head"], parts, tail: ["tail"] }, 1000);
    expect(body.length).toBeLessThanOrEqual(1000);
    expect(body).toMatch(/^head.*tail$/s);
    expect(body.includes("Shortened")).toBe(body !== ["head", ...parts, "tail"].join("\n\n"));
  });
  fc.assert(property, RUNS);
});
