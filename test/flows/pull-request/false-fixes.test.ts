import { describe, expect, test } from "vitest";
import { STAND_INS } from "../../support/hosts.ts";
import { finds, reply, sendJson } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GATED, GOOD_LINE, numbered, OFF_BY_ONE, shopOn } from "./shop.ts";

const pay = (extra = "", call = "total(items)") =>
  `import { total } from "./cart.js";\n\nexport function pay(items) {\n${extra}  return charge(${call});\n}\n`;
const CENTS = cart(GOOD_LINE).replace("return sum", "return sum * 100");
const SHIP = cart(BAD_LINE).replace("total", "weight").replace("price", "grams");
const BROKEN = { severity: "critical", title: "Charges a hundredfold", quote: "  return charge(total(items));" };
const IN_BOTH = { ...OFF_BY_ONE, alsoAt: [{ file: "src/ship.js", line: 3 }] };
const RED = { code: 1, outputs: { "critical-count": "1" } };

/** Reports the fault whenever it is shown both halves. */
const seesCaller = ({ stage, text }) =>
  stage === "review" && text.includes("sum * 100") && text.includes(BROKEN.quote) && !text.includes("/ 100")
    ? reply({ ...BROKEN, file: text.includes("src/billing.js") ? "src/billing.js" : "src/pay.js" })
    : undefined;

function mergeFromBase(box, files) {
  box.git("switch", "-q", "main");
  box.commit(files);
  box.git("switch", "-q", "feature");
  box.git("merge", "-q", "--no-edit", "main");
}

// None of this depends on the host.
describe.each(STAND_INS.slice(0, 1))("on $name, the check stays red", (host) => {
  async function withBrokenCaller(more = {}) {
    const head = { "src/cart.js": CENTS, ...more };
    const shop = await shopOn(host, { base: { "src/pay.js": pay() }, head, impact: true, script: seesCaller });
    expect(await shop.pull.run(GATED)).toMatchObject(RED);
    return shop;
  }

  test.each([
    ["edits", { "src/pay.js": pay("  audit(items);\n") }],
    ["renames", { "src/pay.js": null, "src/billing.js": pay() }],
  ])("when the base %s a broken caller", async (_, files) => {
    const { box, push } = await withBrokenCaller();
    mergeFromBase(box, files);
    expect(await push({}, GATED)).toMatchObject(RED);
    expect(await push({}, GATED)).toMatchObject({ ...RED, sent: "" });
  });

  test("when a broken caller's file leaves the change, or its fix is taken back", async () => {
    const { push } = await withBrokenCaller({ "src/pay.js": `${pay()}// Later.\n` });
    expect(await push({ "src/pay.js": pay() }, GATED)).toMatchObject(RED);
    expect((await push({ "src/pay.js": pay("", "total(items) / 100") }, GATED)).code).toBe(0);
    expect(await push({ "src/pay.js": pay() }, GATED)).toMatchObject(RED);
  });

  test("and a caller in doubt does not keep a re-run from reading on", async () => {
    const { box, pull, push } = await withBrokenCaller({ "src/a.js": numbered(20), "src/b.js": numbered(20, "other") });
    mergeFromBase(box, { "src/pay.js": pay("", "total(items) / 100") });
    const limited = { inputs: { ...GATED.inputs, "max-diff-lines": "25", cache: "false" } };
    expect([(await push({}, limited)).code, (await pull.run(limited)).code]).toEqual([1, 0]);
  });

  test.each(["// Mended.\n", ""])("when only the first of two places is mended: %j", async (comment) => {
    const head = { "src/cart.js": cart(BAD_LINE), "src/ship.js": SHIP };
    const { model, pull, push } = await shopOn(host, { head, script: finds(IN_BOTH) });
    await pull.run(GATED);
    model.script = (call) =>
      call.text.includes("grams") ? finds({ ...OFF_BY_ONE, file: "src/ship.js" })(call) : undefined;
    expect(await push({ "src/cart.js": comment + cart(GOOD_LINE) }, GATED)).toMatchObject(RED);
  });

  test("when a dismissed mistake spreads to another file", async () => {
    const { model, pull, push } = await shopOn(host);
    await pull.run(GATED);
    await pull.reply(0, "maintainer", "/quorum dismiss Carts end in a sentinel.");
    model.script = finds(IN_BOTH);
    expect(await push({ "src/cart.js": `// Sums.\n${cart(BAD_LINE)}`, "src/ship.js": SHIP }, GATED)).toMatchObject(RED);
  });

  test("while the one reviewer that found it fails, and until that one has read the edit", async () => {
    const two = { inputs: { ...GATED.inputs, reviewers: "openai-compatible:one,openai-compatible:two" } };
    const { model, pull, push } = await shopOn(host, {
      script: (call) => (call.model === "one" ? finds(OFF_BY_ONE)(call) : undefined),
    });
    await pull.run(two);
    model.script = (call) => (call.model === "one" ? sendJson(401, { error: { message: "No." } }) : undefined);
    expect(await push({ "src/cart.js": cart(`  trace();\n${BAD_LINE}`) }, two)).toMatchObject(RED);
    model.script = finds();
    expect(await push({}, two)).toMatchObject({ code: 0, sent: expect.stringContaining("trace();") });
  });

  test("while the finder of a caller that was rewritten fails, also on a re-run", async () => {
    const two = { inputs: { ...GATED.inputs, reviewers: "openai-compatible:one,openai-compatible:two" } };
    const { box, model, pull, push } = await shopOn(host, {
      ...{ base: { "src/pay.js": pay() }, head: { "src/cart.js": CENTS }, impact: true },
      script: (call) => (call.model === "one" ? seesCaller(call) : undefined),
    });
    await pull.run(two);
    model.script = (call) => (call.model === "one" ? sendJson(401, { error: { message: "No." } }) : undefined);
    mergeFromBase(box, { "src/pay.js": pay("", "total([...items])") });
    expect([await push({}, two), await pull.run(two)]).toMatchObject([RED, RED]);
    model.script = finds();
    expect((await pull.run(two)).code).toBe(0);
  });

  test("when a dismissed mistake spreads within its file", async () => {
    const { model, pull, push } = await shopOn(host);
    await pull.run(GATED);
    await pull.reply(0, "maintainer", "/quorum dismiss Carts end in a sentinel.");
    model.script = finds({ ...OFF_BY_ONE, alsoAt: [{ file: "src/cart.js", line: 10 }] });
    expect(await push({ "src/cart.js": cart(BAD_LINE) + SHIP }, GATED)).toMatchObject(RED);
  });

  test("once the base no longer dismisses a finding that was never shown", async () => {
    const { box, push } = await shopOn(host);
    const [{ id }] = (await box.report(["--base", "main"])).report.findings;
    await box.quorum(["dismiss", id, "--team", "--reason", "Carts end in a sentinel."]);
    const dismissals = box.read(".quorum/dismissals.yml");
    box.git("clean", "-fdq");
    mergeFromBase(box, { ".quorum/dismissals.yml": dismissals });
    expect((await push({}, GATED)).code).toBe(0);
    mergeFromBase(box, { ".quorum/dismissals.yml": null });
    expect(await push({}, GATED)).toMatchObject(RED);
  });

  test("once the base fails on what min-severity hid", async () => {
    const base = { ".quorum.yml": "min-severity: critical\nfail-on: critical\n" };
    const { box, pull, push } = await shopOn(host, { base, script: finds({ ...OFF_BY_ONE, severity: "warning" }) });
    expect((await pull.run()).code).toBe(0);
    mergeFromBase(box, { ".quorum.yml": "min-severity: critical\nfail-on: warning\n" });
    expect((await push({})).code).toBe(1);
  });

  test("when a finding is back in a thread that stays resolved, and the summary is deleted", async () => {
    const { model, pull, push } = await shopOn(host);
    await pull.run(GATED);
    model.script = finds();
    await push({ "src/cart.js": `// Mended.\n${cart(GOOD_LINE)}` }, GATED);
    await pull.resolve(0, "maintainer");
    model.script = finds(OFF_BY_ONE);
    await push({ "src/cart.js": cart(BAD_LINE) }, GATED);
    await pull.deleteSummary();
    expect(await pull.run(GATED)).toMatchObject(RED);
  });
});
