import { expect, test } from "vitest";
import { cart, openShop, short } from "./shop.ts";

test("a pushed commit follows the dismissals of its parent, not its own", async () => {
  const { box, push, tracker } = await openShop();
  box.env.QUORUM_IMPACT = "false";
  box.write({ "cart.js": cart("1") });
  await box.quorum(["dismiss", (await box.report()).report.findings[0].id, "--team", "--reason", "The first is free."]);
  const own = box.commit();
  box.commit({ "cart.js": `// Prices.\n${cart("1")}` });
  await push({ impact: false });
  expect(tracker.issues.map(({ title }) => title)).toEqual([expect.stringContaining(short(own))]);
});
