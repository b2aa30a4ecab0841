import { expect, test } from "vitest";
import { sandboxWithModel } from "../support/fixtures.ts";
import { at } from "./support.ts";

const price = (parameters: string) => `export function price(${parameters}) {\n  return 1;\n}\n`;
const caller = (call: string, from = "./price") => `import { price } from "${from}";\nexport const total = ${call};\n`;
const SHOP = { "price.ts": price("a: number"), "cart.ts": caller("price(1)"), "till.ts": caller("price(1)") };

test.each([[["price.ts"]], [["--unstaged", "price.ts"]], [["impact", "price.ts"]]])(
  "with a path named, callers are judged as they stand on disk: %j",
  async (args) => {
    const { box, model } = await sandboxWithModel(SHOP);
    box.write({ "price.ts": price("a: number, b: number"), "cart.ts": caller("price(1, 2)"), "till.ts": null });
    box.write({ "new.ts": caller("price(3)") });
    const { report } = await box.report(args);
    expect((report.breaks ?? report.findings).map(at)).toEqual(["new.ts:2"]);
    expect(report.coverage?.reviewed ?? ["price.ts"]).toEqual(["price.ts"]);
    expect(model.calls.map(({ text }) => text).join()).not.toContain("price(1);");
  },
);

test("--staged judges callers as they would be committed", async () => {
  const { box } = await sandboxWithModel(SHOP);
  box.write({ "price.ts": price("a: number, b: number"), "till.ts": caller("price(1, 2)") });
  box.git("add", "-A");
  box.write({ "cart.ts": caller("price(1, 2)") });
  expect((await box.report(["impact", "--staged", "price.ts"])).report.breaks.map(at)).toEqual(["cart.ts:2"]);
});

test.each([{ "price.vue": "<script></script>\n" }, { ".gitignore": "price.js\n" }])(
  "a module is not proven gone when a file outside the named path may stand in for it: %j",
  async (files) => {
    const { box } = await sandboxWithModel(SHOP);
    box.write({ "price.ts": null });
    expect((await box.report(["impact", "price.ts"])).report.breaks).toHaveLength(2);
    box.write(files);
    expect((await box.report(["impact", "price.ts"])).report.breaks).toEqual([]);
  },
);

test("a caller in conflict proves nothing about what will be committed", async () => {
  const { box } = await sandboxWithModel({ "price.ts": SHOP["price.ts"], "cart.ts": SHOP["cart.ts"] });
  box.git("switch", "-qc", "topic");
  box.commit({ "price.ts": price("a: number, b: number"), "cart.ts": caller("price(1, 2)") });
  box.git("switch", "-q", "main");
  box.commit({ "cart.ts": caller("price(5)") });
  expect(() => box.git("merge", "topic")).toThrow();
  expect((await box.report(["impact", "--staged", "price.ts"])).report.breaks).toEqual([]);
});
