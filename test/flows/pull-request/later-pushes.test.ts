import { describe, expect, test } from "vitest";
import { HOSTS, STAND_INS } from "../../support/hosts.ts";
import { finds, sendJson } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GATED, GOOD_LINE, OFF_BY_ONE, REWORDED, shopOn } from "./shop.ts";

const HEADER = "// The cart.\n// Prices are in cents.\n\n";
const FIXED = { "src/cart.js": `${HEADER}${cart(GOOD_LINE)}` };

describe.each(HOSTS)("on $name", (host) => {
  test("five pushes give one summary and one comment, and fail-on stays red until the fix", async () => {
    const { box, model, pull, push } = await shopOn(host);
    const mayResolve = await pull.allowResolving();
    expect((await pull.run(GATED)).code).toBe(1);

    model.script = finds();
    const unrelated = await push({ "src/tax.js": "export const taxRate = 0.2;\n" }, GATED);
    expect(unrelated.code).toBe(1);
    expect(unrelated.sent).toContain("taxRate");
    expect(unrelated.sent).not.toContain("items.length");

    model.script = finds(REWORDED);
    const shifted = await push({ "src/cart.js": HEADER + cart(BAD_LINE) }, GATED);
    expect(shifted.code).toBe(1);
    expect(shifted.sent).not.toContain("taxRate");
    expect(pull.summary()).toContain("src/cart.js:6");

    box.git("switch", "-q", "main");
    box.commit({ "later.txt": "main moves on\n" });
    box.git("switch", "-q", "feature");
    box.git("rebase", "-q", "main");
    await pull.push();
    await pull.prune();
    expect(await push({}, GATED)).toMatchObject({ code: 1, sent: "" });

    model.script = finds();
    expect((await push(FIXED, GATED)).code).toBe(0);
    expect(pull.summaries()).toHaveLength(1);
    expect(pull.threads()).toHaveLength(1);
    expect(pull.inline()).toEqual([expect.stringMatching(/^✅ \*\*Fixed\*\* in \w{7}\.\n\n> \[!CAUTION\]/)]);
    expect(pull.threads()[0].resolvedBy).toBe(mayResolve ? pull.account : null);
    expect(pull.summary()).toContain("**No findings.** Earlier findings: 1 fixed.");
  });

  test("unresolving a thread opens its finding again", async () => {
    const { pull } = await shopOn(host);
    await pull.run();
    await pull.resolve(0, "author");
    expect((await pull.run(GATED)).code).toBe(0);
    await pull.unresolve(0);
    expect((await pull.run(GATED)).code).toBe(1);
  });

  test("a run whose head is replaced posts nothing, before or during the review", async () => {
    const { box, model, pull } = await shopOn(host);
    const late = await pull.job();
    model.script = async (call) => {
      box.commit();
      await pull.push();
      return finds(OFF_BY_ONE)(call);
    };
    expect((await pull.run()).stdout).toContain("has moved on");
    model.calls.length = 0;
    expect(await late.start()).toMatchObject({ code: 0, outputs: { status: "skipped" } });
    expect([model.calls, await pull.read()]).toEqual([[], { summaries: [], threads: [] }]);
  });

  test("with its summary deleted, it reviews afresh and still repeats no comment", async () => {
    const { model, pull } = await shopOn(host);
    await pull.run();
    await pull.deleteSummary();
    model.script = finds(REWORDED);
    expect((await pull.run(GATED)).code).toBe(1);
    expect([pull.summaries().length, pull.threads().length]).toEqual([1, 1]);
  });
});

describe.each(STAND_INS)("on $name", (host) => {
  test("neither a model's silence on unchanged code nor its failure is a fix", async () => {
    const { model, pull, push } = await shopOn(host);
    await pull.run();

    model.script = finds();
    expect((await push({ "src/cart.js": HEADER + cart(BAD_LINE) }, GATED)).code).toBe(1);
    model.script = finds({ ...REWORDED, severity: "info" });
    expect((await push({ "src/cart.js": `${cart(BAD_LINE)}// End.\n` }, GATED)).code).toBe(1);

    model.script = () => sendJson(401, { error: { message: "Key expired" } });
    expect((await push(FIXED)).outputs).toMatchObject({ status: "failed", "critical-count": "1" });
    expect(pull.summary()).toContain("Still open from earlier reviews: 1 finding.");

    model.script = finds();
    expect((await pull.run(GATED)).code).toBe(0);
    expect(pull.inline()).toEqual([expect.stringContaining("**Fixed**")]);
  });

  test("a finding follows its file through a rename, and ends with the file's deletion", async () => {
    const { model, pull, push } = await shopOn(host);
    await pull.run();
    model.script = finds({ ...REWORDED, file: "src/basket.js" });
    expect((await push({ "src/cart.js": null, "src/basket.js": cart(BAD_LINE) }, GATED)).code).toBe(1);
    expect(pull.inline()).toEqual([expect.not.stringContaining("Fixed")]);
    expect(pull.summary()).toContain("src/basket.js:3");

    model.script = finds();
    expect((await push({ "src/basket.js": null }, GATED)).code).toBe(0);
  });

  test("the same mistake in a second place gets a comment of its own", async () => {
    const { model, pull, push } = await shopOn(host);
    await pull.run();
    model.script = finds({ ...OFF_BY_ONE, line: 11 });
    const { outputs } = await push({
      "src/cart.js": `${cart(BAD_LINE)}\n${cart(BAD_LINE).replace("total", "weight")}`,
    });
    expect(pull.threads().map(({ line }) => line)).toEqual([3, 11]);
    expect(outputs["critical-count"]).toBe("2");
  });

  test.each([
    ["resolved", (pull) => pull.resolve(0, "author")],
    ["given a thumbs-down", (pull) => pull.thumbsDown(0, "author")],
    ["answered with a thumbs-down", (pull) => pull.reply(0, "author", "👎 Intended.")],
  ])("a thread that a person %s stays quiet", async (_, answer) => {
    const { model, pull, push } = await shopOn(host);
    await pull.run();
    await answer(pull);
    model.script = finds(REWORDED);
    expect((await push({ "src/cart.js": HEADER + cart(BAD_LINE) }, GATED)).code).toBe(0);
    expect(pull.threads()).toHaveLength(1);
    expect(pull.summary()).toContain("1 dismissed");
  });
});
