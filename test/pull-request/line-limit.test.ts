import { expect, test } from "vitest";
import { finds, sendJson } from "../support/scripted-model.ts";
import { numbered, shop } from "./shop.ts";

const LIMITED = { inputs: { "max-diff-lines": 40, lens: "code" } };
const TWO_FILES = { "a.js": numbered(30, "a"), "b.js": numbered(30, "b"), "package-lock.json": "{}\n" };

test.each([
  ["two files", TWO_FILES],
  ["one long file", { "a.js": numbered(60) }],
])("a re-run of %s over the limit calls no model, and tells the same gap", async (_, head) => {
  const { model, pull } = await shop({ head, script: finds() });
  await pull.run(LIMITED);
  const summary = pull.summary();
  expect(summary).toMatch(/### Not reviewed\s+- `[ab].js` \(past the limit/);
  model.calls.length = 0;
  for (const _ of [1, 2]) expect((await pull.run(LIMITED)).outputs.status).toBe("partial");
  expect(model.calls).toEqual([]);
  expect(pull.summary()).toBe(summary);
  expect((await pull.run({ inputs: { ...LIMITED.inputs, "max-diff-lines": 60 } })).outputs.status).toBe("reviewed");
});

test("a re-run retries a failure, and the next push reads what was past the limit", async () => {
  const { model, pull, push } = await shop({ head: TWO_FILES, script: () => sendJson(401, {}) });
  expect((await pull.run(LIMITED)).outputs.status).toBe("failed");
  model.script = finds();
  expect((await pull.run(LIMITED)).outputs.status).toBe("partial");
  await push({ "c.js": numbered(1, "c") }, LIMITED);
  expect(pull.summary()).toContain("**No findings.**");
});
