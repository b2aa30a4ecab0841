import { describe, expect, test } from "vitest";
import { HOSTS } from "../../support/hosts.ts";
import { finds } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GATED, REWORDED, shopOn } from "./shop.ts";

const SHIFTED = { "src/cart.js": `// The cart.\n${cart(BAD_LINE)}` };

describe.each(HOSTS)("on $name", (host) => {
  test.each([
    ["resolving", (pull, by) => pull.resolve(0, by)],
    ["a reaction", (pull, by) => pull.thumbsDown(0, by)],
    ["a reply", (pull, by) => pull.reply(0, by, "👎 Intended.")],
  ])("%s dismisses a finding only with write access, and it is never posted again", async (_, dismiss) => {
    const { model, pull, push } = await shopOn(host, { isFromFork: true });
    await pull.run();
    model.script = finds(REWORDED);

    await dismiss(pull, "stranger");
    expect((await push(SHIFTED, GATED)).code).toBe(1);
    expect(pull.summary()).toContain("The dismissal of 1 finding does not count: it takes write access");

    await dismiss(pull, "maintainer");
    expect((await pull.run(GATED)).code).toBe(0);
    expect(pull.summary()).not.toContain("does not count");
    expect(pull.threads()).toHaveLength(1);
  });

  test("a finding without a thread is dismissed by the comment that the summary offers", async () => {
    const { model, pull, push } = await shopOn(host);
    await pull.run({ inputs: { "max-comments": 0 } });
    const offered = /`(👎 \w+)`/.exec(pull.summary())?.[1];

    await pull.comment("stranger", `${offered} Intended.`);
    await pull.comment("maintainer", `Should we write ${offered}?`);
    expect((await pull.run(GATED)).code).toBe(1);

    const dismissal = await pull.comment("maintainer", `${offered} Intended.`);
    model.script = finds(REWORDED);
    expect((await push(SHIFTED, GATED)).code).toBe(0);
    expect(pull.threads()).toEqual([]);

    await dismissal.edit("On second thoughts, no.");
    expect((await pull.run(GATED)).code).toBe(1);
  });
});
