import fc from "fast-check";
import { expect, test } from "vitest";
import { SEVERITIES, votersOf } from "../../../src/finding/report.ts";
import { merge } from "../../../src/review/merge/merge.ts";
import { found } from "../../support/found.ts";

const RUNS = { seed: 1, numRuns: 200 };
const WORDS = ["null", "leak", "loop", "userId", "cache", "token", "retry", "the"];
const words = fc.subarray(WORDS, { minLength: 1, maxLength: 3 }).map((chosen) => chosen.join(" "));
const claim = fc.record({
  title: words,
  description: fc.oneof(fc.constant(""), words),
  severity: fc.constantFrom(...SEVERITIES),
  file: fc.constantFrom("a.ts", "b.ts", null),
  line: fc.constantFrom(1, 2, 9, 90, null),
  quote: fc.constantFrom("x", "y", null),
  fix: fc.constantFrom("z", "", null),
});
const finding = fc
  .tuple(fc.constantFrom("a", "b", "c", "checks"), claim, fc.constantFrom("code", "security"))
  .map((parts) => found(...parts));
const findings = fc.array(finding, { maxLength: 25, size: "max" });

/** Titles that each belong to one finding, so that a source leads back to it. */
const traceable = findings.map((all) =>
  all.map((one, index) => ({ ...one, sources: [{ ...one.sources[0], title: String(index) }] })),
);

test("the order of the findings changes nothing, not even ids", () => {
  const orders = findings.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  fc.assert(
    fc.property(orders, ([first, second]) => {
      expect(merge(second)).toEqual(merge(first));
    }),
    RUNS,
  );
});

test("every finding ends in exactly one result, and ids are unique", () => {
  fc.assert(
    fc.property(traceable, (all) => {
      const result = merge(all).findings;
      const origins = result.flatMap(({ sources }) => sources.map(({ title }) => Number(title)));
      expect(origins.sort((a, b) => a - b)).toEqual([...all.keys()]);
      expect(new Set(result.map(({ id }) => id)).size).toBe(result.length);
    }),
    RUNS,
  );
});

test("a result has one file, at most one proof, honest support, and the place and fix of one member", () => {
  fc.assert(
    fc.property(traceable, (all) => {
      for (const result of merge(all).findings) {
        const members = result.sources.map(({ title }) => all[Number(title)]);
        const proofs = members.filter(({ support }) => support === "checked").length;
        const { file, line, quote, fix } = result;
        expect(members.filter((member) => member.file !== null && member.file !== file)).toEqual([]);
        expect(members).toContainEqual(expect.objectContaining({ file, line, quote, fix }));
        expect(proofs).toBeLessThan(2);
        expect(result.support === "checked").toBe(proofs === 1);
        expect(result.support === "agreed").toBe(proofs === 0 && votersOf(result).length > 1);
      }
    }),
    RUNS,
  );
});

test("doubtful pairs are among the results, and share no finding", () => {
  fc.assert(
    fc.property(findings, (all) => {
      const result = merge(all);
      const named = result.doubtful.flat();
      expect(new Set(named).size).toBe(named.length);
      for (const one of named) expect(result.findings).toContain(one);
    }),
    RUNS,
  );
});

test("among thousands of findings on one line, each still meets its twin", () => {
  const spell = (number: number) => [...String(number)].map((digit) => "bcdfghjklm"[Number(digit)]).join("");
  const all = Array.from({ length: 1000 }, (_, index) => `Unchecked result of q${spell(index)}x`).flatMap((title) =>
    ["a", "b"].map((reviewer) => found(reviewer, { title })),
  );
  const titles = merge(all).findings.map(({ sources }) => sources.map(({ title }) => title));
  expect(titles).toHaveLength(1000);
  expect(titles.filter(([first, second]) => first !== second)).toEqual([]);
});
