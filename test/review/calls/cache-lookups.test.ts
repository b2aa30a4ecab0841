import { expect, test } from "vitest";
import { sandbox, sandboxWithModel } from "../../support/fixtures.ts";
import { completion, reply } from "../../support/scripted-model.ts";

const FILES = {
  "cart.js": "export function total() {\n  return 0;\n}\n",
  "rates.js": "export const RATE = 1;\n",
  "other.js": "export const other = 1;\n",
};
const CHANGE = { "cart.js": "export function total() {\n  return 1;\n}\n" };
const CALLER = 'import { total } from "./cart.js";\ntotal();\n';

test.each([
  ["a file that it read changes", "read", { path: "rates.js" }, { "rates.js": "export const RATE = 2;\n" }, []],
  ["a file that it read is deleted", "read", { path: "rates.js" }, { "rates.js": null }, []],
  ["a file that it read is excluded", "read", { path: "rates.js" }, {}, ["--exclude", "rates.js"]],
  ["a file that it missed appears", "read", { path: "tax.js" }, { "tax.js": "export const TAX = 1;\n" }, []],
  ["its search finds more", "search", { text: "RATE" }, { "tax.js": "export const TAX_RATE = 1;\n" }, []],
  ["its pattern finds more", "search", { text: "R.TE", regex: true }, { "tax.js": "const RATE = 3;\n" }, []],
  ["a definition that it read changes", "definition", { name: "RATE" }, { "rates.js": "export const RATE = 2;\n" }, []],
  ["a folder that it listed grows", "list", { path: "lib" }, { "lib/tax.js": "export const TAX = 1;\n" }, []],
  ["a function gains a caller", "callers", { path: "./cart.js", name: "total" }, { "pay.js": CALLER }, []],
])("a reply is cached until %s", async (_, name, input, edit, flags) => {
  const lookup = { id: "1", type: "function", function: { name, arguments: JSON.stringify(input) } };
  const { box, model } = await sandboxWithModel(FILES, ({ body }) =>
    body.messages.length === 2 ? completion({ tool_calls: [lookup] }, "tool_calls") : undefined,
  );
  async function requestsAfter(files, more: string[] = []) {
    box.commit({ ...files, "cart.js": FILES["cart.js"] });
    box.write(CHANGE);
    expect((await box.report(["--no-impact", ...more])).report.status).toBe("reviewed");
    return model.calls.splice(0).length;
  }
  expect(await requestsAfter({})).toBe(2);
  expect(await requestsAfter({ "other.js": "export const other = 2;\n" })).toBe(0);
  expect(await requestsAfter(edit, flags)).toBe(2);
});

test("the reply of a program, whose reads are unknown, depends on the whole tree", async () => {
  const box = sandbox(FILES);
  box.addProgram("reviewer", `process.stdin.resume(); console.log(${JSON.stringify(JSON.stringify(reply()))});`);
  async function calls(...flags: string[]) {
    box.write(CHANGE);
    const { report } = await box.report(["-r", "command:reviewer", "--no-explore", ...flags]);
    return report.reviewers[0].calls;
  }
  expect([await calls(), await calls(), await calls("--exclude", "rates.js")]).toEqual([1, 0, 1]);
  box.commit({ ...FILES, "other.js": "export const other = 2;\n" });
  expect(await calls("--exclude", "rates.js")).toBe(1);
});
