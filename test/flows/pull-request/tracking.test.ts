import { describe, expect, test } from "vitest";
import { STAND_INS } from "../../support/hosts.ts";
import { finds, reply } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GOOD_LINE, OFF_BY_ONE, shopOn } from "./shop.ts";

const SHIFTED = { "src/cart.js": `// The cart.\n${cart(BAD_LINE)}` };
const NEXT_LINE = "    sum += items[i].price;";
const ONE_PASS = { inputs: { lens: "code", "cross-check": false } };
const LOGGED = {
  title: "Prices go to the log",
  description: "They are private.",
  file: "src/cart.js",
  quote: BAD_LINE,
};

const told = (title: string, description: string, fix: string | null = null) => ({
  ...OFF_BY_ONE,
  ...{ title, description, fix, impact: null },
});

describe.each(STAND_INS)("on $name", (host) => {
  test.each([
    ["wholly other words with the same fix", 1, told("Crash at checkout", "No order can be placed.", GOOD_LINE)],
    ["a faint likeness", 2, told("The condition is wrong", "It should stop before the length.")],
    ["wholly other words", 2, told(LOGGED.title, LOGGED.description)],
    [
      "another fix",
      2,
      told("Refunds are counted", "It adds refunded items.", `${BAD_LINE} if (refunded(i)) continue;`),
    ],
    ["another kind of defect", 2, told("The loop is slow", "It reads the length of `items` again in every round.")],
    [
      "the same edit in a longer quote",
      1,
      {
        ...told("Crash at checkout", "No order can be placed.", `${GOOD_LINE}\n${NEXT_LINE}`),
        quote: `${BAD_LINE}\n${NEXT_LINE}`,
      },
    ],
  ])("on the same untouched line, %s: %i in all", async (_, count, finding) => {
    const { model, pull, push } = await shopOn(host);
    await pull.run(ONE_PASS);
    model.script = finds(finding);
    expect((await push(SHIFTED, ONE_PASS)).outputs["critical-count"]).toBe(String(count));
    expect(pull.threads()).toHaveLength(count);
  });

  test("a new kind of defect that shares only the line's names is posted", async () => {
    const vague = told("The condition is wrong", "It should stop before `items.length`.");
    const { model, pull, push } = await shopOn(host, { script: finds(vague) });
    await pull.run(ONE_PASS);
    model.script = finds(told("Race on `items`", "Another task changes `items.length`."));
    await push(SHIFTED, ONE_PASS);
    expect(pull.threads()).toHaveLength(2);
  });

  test("two problems that sound alike through the names on their line are both posted", async () => {
    const quote = "const avg = total / orders.length;";
    const about = (title: string, description: string, fix: string) => ({
      title,
      description,
      file: "avg.js",
      quote,
      fix,
    });
    const { model, pull, push } = await shopOn(host, {
      head: { "avg.js": `${quote}\n` },
      script: finds(
        about(
          "NaN without orders",
          "`avg` is NaN if `orders.length` is 0, for any `total`.",
          "const avg = mean(orders);",
        ),
      ),
    });
    await pull.run(ONE_PASS);
    model.script = finds(
      about(
        "Cancelled orders lower `avg`",
        "`orders.length` counts them, and `total` does not.",
        "const avg = total / paid.length;",
      ),
    );
    await push({ "avg.js": `// Orders.\n${quote}\n` }, ONE_PASS);
    expect(pull.threads()).toHaveLength(2);
  });

  test("a rewording after an edit elsewhere in the function is neither a fix nor news", async () => {
    const { model, pull, push } = await shopOn(host);
    await pull.run(ONE_PASS);
    model.script = finds(told("Crash at checkout", "No order can be placed.", GOOD_LINE));
    await push({ "src/cart.js": cart(`  trace();\n${BAD_LINE}`) }, ONE_PASS);
    expect(pull.inline()).toEqual([expect.not.stringContaining("Fixed")]);
  });

  test("a shared comment says which finding is fixed, and stays unresolved for the other", async () => {
    const { model, pull, push } = await shopOn(host, { script: finds(OFF_BY_ONE, LOGGED) });
    await pull.allowResolving();
    await pull.run(ONE_PASS);
    const line = `${GOOD_LINE} log(items[i]);`;
    model.script = finds({ ...LOGGED, quote: line });
    const { outputs } = await push({ "src/cart.js": cart(line) }, ONE_PASS);
    expect(outputs).toMatchObject({ "critical-count": "0", "warning-count": "1" });
    expect(pull.inline()).toEqual([expect.stringMatching(/^✅ \*\*Fixed\*\* in \w+: The loop[^✅]+$/)]);
    expect(pull.threads()[0].resolvedBy).toBeNull();
  });

  test("a finding about deleted code stays open until the code is back", async () => {
    const guard = "  if (!items) return 0;";
    const guarded = cart(`${guard}\n${GOOD_LINE}`);
    const { model, pull, push } = await shopOn(host, {
      base: { "src/cart.js": guarded },
      head: { "src/cart.js": cart(GOOD_LINE) },
      script: finds({ title: "The guard is gone", file: "src/cart.js", line: 3, quote: guard }),
    });
    await pull.run(ONE_PASS);
    model.script = finds();
    const warnings = async (text: string) =>
      (await push({ "src/cart.js": `// The cart.\n${text}` }, ONE_PASS)).outputs["warning-count"];
    expect([await warnings(cart(GOOD_LINE)), await warnings(guarded)]).toEqual(["1", "0"]);
  });

  test("a caller's finding stays open until the function that it calls changes", async () => {
    const pay = 'import { total } from "./cart.js";\n\nexport function pay(items) {\n  return total(items);\n}\n';
    const inCents = cart(GOOD_LINE).replace("return sum", "return sum * 100");
    const broken = { title: "Charges a hundredfold", file: "src/pay.js", line: 4 };
    const { model, pull, push } = await shopOn(host, {
      base: { "src/pay.js": pay },
      head: { "src/cart.js": inCents },
      impact: true,
      script: ({ stage }) => (stage === "review" ? reply(broken) : undefined),
    });
    await pull.run(ONE_PASS);
    model.script = finds();
    const warnings = async (text: string) =>
      (await push({ "src/cart.js": `// The cart.\n${text}` }, ONE_PASS)).outputs["warning-count"];
    expect([await warnings(inCents), await warnings(inCents.replace("* 100", "|| 0"))]).toEqual(["1", "0"]);
  });
});
