import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editsBetween } from "../../../src/review/select/split-edits.ts";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { STAND_INS } from "../../support/hosts.ts";
import { finds, sendJson } from "../../support/scripted-model.ts";
import { numbered, shopOn } from "./shop.ts";

const LIMITED = { inputs: { "max-diff-lines": 40, lens: "code" } };
const TWO_FILES = { "a.js": numbered(30, "a"), "b.js": numbered(30, "b"), "package-lock.json": "{}\n" };

const sentLines = (model) => model.calls.flatMap(({ text }) => text.match(/^ *\d+\+ .*/gm) ?? []);

test("in the terminal a re-run takes the first part from the cache, with its findings, and reads on", async () => {
  const bug = { file: "a.js", title: "Wrong", severity: "info", quote: "export const value1 = 1;" };
  const { box, model } = await sandboxWithModel({}, (call) =>
    (call.text.includes(bug.quote) ? finds(bug) : finds())(call),
  );
  box.write({ "a.js": numbered(100) });
  const run = () => box.report(["--max-diff-lines", "40", "--no-impact"]);
  expect([(await run()).code, (await run()).code]).toEqual([3, 3]);
  expect(await run()).toMatchObject({ code: 0, report: { status: "reviewed", findings: [{ title: "Wrong" }] } });
  expect([sentLines(model).length, new Set(sentLines(model)).size]).toEqual([100, 100]);
});

test("however a diff is cut, its parts hold each changed line once", () => {
  const sizes = fc.array(
    fc.tuple(fc.nat(9), fc.nat(9)).filter(([a, b]) => a + b > 0),
    { minLength: 1, maxLength: 5 },
  );
  const range = (sign: string, start: number, count: number) =>
    Array.from({ length: count }, (_, at) => sign + (start + at));
  const linesOf = (edits) =>
    edits.flatMap((e) => [...range("-", e.oldStart, e.oldCount), ...range("+", e.newStart, e.newCount)]);
  fc.assert(
    fc.property(sizes, fc.integer({ min: 1, max: 12 }), (sizes, limit) => {
      const edits = sizes.map(([oldCount, newCount], at) => ({
        oldStart: 20 * at + 1,
        oldCount,
        newStart: 20 * at + 1,
        newCount,
      }));
      const all = linesOf(edits);
      const parts = all.flatMap((_, at) => (at % limit ? [] : editsBetween(edits, at, at + limit)));
      expect(linesOf(parts).sort()).toEqual(all.sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe.each(STAND_INS)("on $name", (host) => {
  test.each([
    ["two files", TWO_FILES, 2, 60],
    ["one long file", { "a.js": numbered(100) }, 3, 100],
  ])("re-runs read %s to the end, each line once, and turn a required check green", async (_, head, runs, lines) => {
    const { model, pull } = await shopOn(host, { head, script: finds() });
    const run = () => pull.run({ inputs: { ...LIMITED.inputs, "fail-on": "critical", cache: false } });
    for (let count = 1; count < runs; count++) {
      expect(await run()).toMatchObject({ code: 1, stdout: expect.stringContaining("Run it again to read on") });
      expect(pull.summary()).toMatch(/### Not reviewed\s+- `[ab].js` \(past the limit/);
    }
    expect(await run()).toMatchObject({ code: 0, outputs: { status: "reviewed" } });
    expect([sentLines(model).length, new Set(sentLines(model)).size]).toEqual([lines, lines]);
  });

  test("a part of a long file is read again after a failure, and all of it after an edit", async () => {
    const { model, pull, push } = await shopOn(host, { head: { "a.js": numbered(100) }, script: finds() });
    const options = { inputs: { ...LIMITED.inputs, cache: false } };
    await pull.run(options);
    model.script = () => sendJson(401, {});
    await pull.run(options);
    Object.assign(model, { script: finds() }).calls.length = 0;
    await pull.run(options);
    expect(sentLines(model)[0]).toContain("value41 ");
    await push({ "a.js": numbered(101) }, options);
    expect(sentLines(model)[0]).toContain("value1 ");
  });

  test("a re-run retries a failure, and the next push reads what was past the limit", async () => {
    const { model, pull, push } = await shopOn(host, { head: TWO_FILES, script: () => sendJson(401, {}) });
    expect((await pull.run(LIMITED)).outputs.status).toBe("failed");
    model.script = finds();
    expect((await pull.run(LIMITED)).outputs.status).toBe("partial");
    await push({ "c.js": numbered(1, "c") }, LIMITED);
    expect(pull.summary()).toContain("**No findings.**");
  });
});
