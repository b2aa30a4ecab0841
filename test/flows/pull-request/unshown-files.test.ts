import { describe, expect, test } from "vitest";
import { HOSTS } from "../../support/hosts.ts";
import { SECRET } from "../gate/agent.ts";
import { BAD_LINE, cart, GATED, shopOn } from "./shop.ts";

describe.each(HOSTS)("on $name", (host) => {
  test("a token in a file whose diff the host does not show is told in the summary, and costs no other comment", async () => {
    const { pull } = await shopOn(host, {
      head: {
        "src/cart.js": cart(BAD_LINE),
        "deploy.ps1": Buffer.from(`\ufeff${SECRET}`, "utf16le"),
        "dump.log": "word word\n".repeat(110_000) + SECRET.replace("k3Jx", "Wm7p"),
      },
    });
    expect((await pull.run(GATED)).code).toBe(1);
    expect(pull.threads().map(({ path }) => path)).toEqual(["src/cart.js"]);
    expect(pull.summary()).toMatch(/deploy\.ps1/);
    expect(pull.summary()).toMatch(/dump\.log\W+L?110001/);
  });
});
