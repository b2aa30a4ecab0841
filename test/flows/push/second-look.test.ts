import { expect, test } from "vitest";
import { finds } from "../../support/scripted-model.ts";
import { BUG, cart, openShop } from "./shop.ts";

test("the second look at a finding sends nothing that a later commit excludes", async () => {
  const { box, model, push, commitBug } = await openShop((call) =>
    call.text.includes("Speed up the total") ? finds(BUG)(call) : undefined,
  );
  commitBug();
  box.commit({ ".quorum.yml": "exclude: [private]\n" });
  box.commit({
    "private/rates.js": "function startIndex() {\n  return plumtree;\n}\nmodule.exports = { startIndex };\n",
    "cart.js": `const { startIndex } = require("./private/rates.js");\n${cart("startIndex()")}`,
  });
  await push();
  const secondLooks = model.calls.filter(({ text }) => text.includes("## Earlier findings"));
  expect([secondLooks.length > 0, model.calls.some(({ text }) => text.includes("plumtree"))]).toEqual([true, false]);
});

test("a broken caller is filed though a later commit takes its file out of the change", async () => {
  const call = "  return charge(total(p))";
  const pay = (end) => `const { total } = require("./cart.js");\nfunction pay(p) {\n${call}${end}\n}\n`;
  const broken = finds({ severity: "critical", title: "Charges a hundredfold", file: "pay.js", line: 3, quote: call });
  const { box, tracker, push } = await openShop(
    (asked) => (asked.text.includes("sum * 100") && asked.text.includes(call) ? broken(asked) : undefined),
    { "cart.js": cart("0"), "pay.js": pay("") },
  );
  const sha = box.commit({ "cart.js": cart("0").replace("return sum", "return sum * 100"), "pay.js": pay(";") });
  box.commit({ "pay.js": pay("") });
  await push({ "commit-sha": sha });
  expect(tracker.issues).toHaveLength(1);
});
