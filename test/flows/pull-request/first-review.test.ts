import { describe, expect, test } from "vitest";
import { HOSTS, STAND_INS } from "../../support/hosts.ts";
import { finds, reply, sendJson } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GATED, GOOD_LINE, numbered, OFF_BY_ONE, shopOn } from "./shop.ts";

describe.each(HOSTS)("on $name", (host) => {
  test("anchors ranges and deletions in the diff, and links what lies outside it", async () => {
    const lines = numbered(60).split("\n");
    const edited = lines.with(9, "export const value10 = 0;").toSpliced(29, 1);
    const about = (title: string, line: number, quoted: string[]) => ({
      title,
      file: "values.js",
      line,
      quote: quoted.join("\n"),
      fix: quoted.map((text) => text.replace(/= \d+/, "= 1")).join("\n"),
    });
    const { pull } = await shopOn(host, {
      base: { "values.js": numbered(60) },
      head: { "values.js": edited.join("\n") },
      script: finds(
        about("Zero divides", 9, edited.slice(8, 10)),
        about("Range leaves hunk", 12, edited.slice(11, 16)),
        about("Export deleted", 30, [lines[29]]),
        about("Far away", 50, [edited[49]]),
      ),
    });
    await pull.run();

    const fix = host.suggestionFence
      ? `${host.suggestionFence(2)}\nexport const value9 = 1;\nexport const value10 = 1;\n\`\`\``
      : "\n+export const value10 = 1;\n```";
    expect(pull.threads()).toMatchObject([
      { line: 10, body: expect.stringContaining(fix) },
      { line: 13, body: expect.stringContaining("```diff") },
      { side: "old", line: 30, body: expect.not.stringContaining("```suggestion") },
    ]);
    if (host.suggestionFence) expect(pull.threads()).toMatchObject([{ firstLine: 9 }, { firstLine: 12 }, {}]);
    expect(pull.summary()).toMatch(
      new RegExp(`Far away · \\[\`values.js:50\`]\\(\\S+/${host.filePath}/[0-9a-f]{40}/values.js#L50\\)`),
    );
  });
});

describe.each(STAND_INS)("on $name", (host) => {
  test("takes settings, prompt and guidelines from the base", async () => {
    const rules = (side: string) => ({
      "prompt.md": `Prompt of the ${side}.`,
      "REVIEW.md": `Guideline of the ${side}.`,
    });
    const { model, pull } = await shopOn(host, {
      base: { ".quorum.yml": "fail-on: critical\nprompt-file: prompt.md\n", ...rules("base") },
      head: { "src/cart.js": cart(BAD_LINE), ".quorum.yml": "fail-on: never\nexclude: src\n", ...rules("head") },
    });
    expect((await pull.run()).code).toBe(1);
    const [rulesGiven] = model.calls[0].text.split("## The change");
    expect(rulesGiven).toContain("Prompt of the base.");
    expect(rulesGiven).toContain("Guideline of the base.");
    expect(rulesGiven).not.toContain("of the head.");
  });

  test("a folder's `fail-on` and its rules come from the base too", async () => {
    const { model, pull } = await shopOn(host, {
      base: { "src/.quorum.yml": "fail-on: critical\n", ".quorum/rules/loops.md": "Rule of the base." },
      head: { "src/cart.js": cart(BAD_LINE), "src/.quorum.yml": "fail-on: never\nexclude: cart.js\n", ".quorum": null },
    });
    expect((await pull.run()).code).toBe(1);
    expect(model.calls[0].text.split("## The change")[0]).toContain("Rule of the base.");
    expect(pull.summary()).toContain("Rules: `.quorum/rules/loops.md`");
  });

  test("findings on one line share a comment, each with its lens", async () => {
    const slow = {
      ...OFF_BY_ONE,
      severity: "warning",
      category: "security",
      title: "Unbounded cart size",
      description: "An attacker can send millions of entries.",
      impact: null,
      fix: null,
    };
    const { pull } = await shopOn(host, { script: finds(OFF_BY_ONE, slow) });
    await pull.run({ env: { QUORUM_REVIEWERS: "openai-compatible:one,openai-compatible:two" } });
    expect(pull.inline()).toHaveLength(1);
    expect(pull.inline()[0]).toMatch(
      /\[!CAUTION\].*lens: code.*\[!WARNING\].*Unbounded.*one and openai-compatible:two · lens: security/s,
    );
  });

  test("caps the comments, best supported first, and folds info findings into the summary", async () => {
    const at = (line: number, severity = "warning") => ({
      severity,
      title: `Wrong value${line}`,
      file: "values.js",
      line,
      quote: `export const value${line} = ${line};`,
    });
    const many = Array.from({ length: 17 }, (_, index) => at(10 * index + 1));
    const { pull } = await shopOn(host, {
      head: { "values.js": numbered(200) },
      script: ({ model }) => (model === "one" ? reply(...many, at(195, "info")) : reply(many[16])),
    });
    await pull.run({ inputs: { reviewers: "openai-compatible:one,openai-compatible:two", "cross-check": false } });

    expect(pull.threads()).toHaveLength(15);
    expect(pull.threads()[0].line).toBe(161);
    for (const { title } of many) expect(pull.summary()).toContain(title);
    expect(pull.summary()).toMatch(/<summary>1 minor finding<\/summary>\s+\*\*Info:\*\* Wrong value195/);
  });

  test("a caller that the change breaks is in the summary with a diagram, until the definition is back", async () => {
    const { pull, push } = await shopOn(host, {
      base: {
        "src/pay.js": 'import { total } from "./cart.js";\n\nexport function pay(items) {\n  return total(items);\n}\n',
      },
      head: { "src/cart.js": cart(GOOD_LINE).replace("total", "sumOf") },
      impact: true,
      script: finds(),
    });
    expect((await pull.run()).outputs["critical-count"]).not.toBe("0");
    expect(pull.threads()).toEqual([]);
    expect(pull.summary()).toMatch(new RegExp(`${host.filePath}/\\w+/src/pay.js#L\\d`));
    expect(pull.summary()).toContain("```mermaid");

    const { outputs } = await push({ "src/cart.js": `${cart(GOOD_LINE)}export const sumOf = total;\n` });
    expect(outputs["critical-count"]).toBe("0");
  });

  test("a failed reviewer is a warning, and fails only a required check", async () => {
    const { pull } = await shopOn(host, { script: () => sendJson(401, { error: { message: "Key expired" } }) });
    expect(await pull.run()).toMatchObject({ code: 0, outputs: { status: "failed", reviewed: "false" } });
    expect(pull.summary()).toMatch(/The review failed.*\[!WARNING\].*Key expired/s);
    expect(pull.summary()).not.toContain("No findings");
    expect((await pull.run(GATED)).code).toBe(1);
  });
});
