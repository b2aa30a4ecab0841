import { expect, test } from "vitest";
import { finds } from "../../support/scripted-model.ts";
import { about, openShop } from "./shop.ts";

test("a pushed commit is reviewed under the rules and folder settings of its parent", async () => {
  const [rule, settings] = [".quorum/rules/cents.md", "pay/.quorum.yml"];
  const base = {
    [rule]: "---\npaths: pay\n---\nAmounts are in cents.\n",
    [settings]: "fail-on: warning\nprompt: Mind the rounding.\nexclude: keys.js\n",
  };
  const { box, push, reviews } = await openShop(finds(about("pay/fee.js", "fee = 1.5;")), base);
  box.commit({
    [rule]: null,
    [settings]: "fail-on: never\nmin-severity: critical\nexclude: fee.js\n",
    "pay/fee.js": "fee = 1.5;\n",
    "pay/keys.js": "PRIVATE\n",
  });
  expect((await push({ impact: false })).code).toBe(1);
  const prompt = reviews()[0].text;
  expect(prompt).toContain(`From ${rule} (rule; only for`);
  expect(prompt).toMatch(/files in pay\/\s+Mind the rounding/);
  expect(prompt).not.toContain("PRIVATE");
});
