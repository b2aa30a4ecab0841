import { expect, test } from "vitest";
import { finds } from "../../support/scripted-model.ts";
import { BUG, cart, openShop, short } from "./shop.ts";

const renamed = (text: string) => text.replaceAll("prices", "amounts");

test.each([
  ["only renames a name on its line", renamed(cart("1")), true],
  ["mends it in other words", renamed(cart("0")), false],
  ["reverts the file", cart("0"), false],
])("a finding is filed or not by what is left, when a later commit %s", async (_, later, isFiled) => {
  const stillWrong = { ...BUG, quote: renamed(BUG.quote), fix: null };
  const { box, tracker, push, commitBug } = await openShop((call) => {
    if (call.text.includes("Speed up the total")) return finds(BUG)(call);
    return call.text.includes(stillWrong.quote) ? finds(stillWrong)(call) : undefined;
  });
  const sha = commitBug();
  box.commit({ "cart.js": later });
  await push({ "commit-sha": sha, impact: false, "min-models-for-fix-pr": 0 });
  expect(tracker.issues.some(({ title }) => title.includes(short(sha)))).toBe(isFiled);
});
