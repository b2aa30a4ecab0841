import { expect, test } from "vitest";
import { SECRET } from "../gate/agent.ts";
import { BAD_LINE, cart, GATED, shop } from "./shop.ts";

test("a token in a file whose diff the host does not show is told in the summary, and costs no other comment", async () => {
  const { pull, github } = await shop({
    head: {
      "src/cart.js": cart(BAD_LINE),
      "deploy.ps1": Buffer.from(`\ufeff${SECRET}`, "utf16le"),
      "dump.log": "word word\n".repeat(110_000) + SECRET.replace("k3Jx", "Wm7p"),
    },
  });
  expect((await pull.run(GATED)).code).toBe(1);
  expect(github.reviewComments.map(({ path }) => path)).toEqual(["src/cart.js"]);
  expect(pull.summary()).toMatch(/deploy\.ps1/);
  expect(pull.summary()).toMatch(/dump\.log\W+L?110001/);
});
