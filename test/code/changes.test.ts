import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bundleCode } from "../../scripts/bundle-code.ts";
import { openCodeIndex } from "../../src/code/code-index.ts";
import { hasSyntaxError } from "../../src/code/parsing/syntax.ts";
import { withChange } from "../../src/git/change/change.ts";
import { openRepository } from "../../src/git/repository.ts";
import { renderMermaid } from "../../src/render/markdown/impact-mermaid.ts";
import { sandbox } from "../support/fixtures.ts";
import { at, impactOf } from "./support.ts";

const PRICE = "export function total(a: number) {\n  return a;\n}\n";
const CALLER = 'import { total } from "./price";\ntotal(1);\n';

test("tells bodies from signatures and removals, and leaves out callers that the change touched", async () => {
  const rest = "export function use() {\n  body();\n  return signature(1);\n}\n";
  const { symbols } = await impactOf(
    { "a.ts": `function body() { return 1; }\nfunction signature(a) {}\nfunction renamed() {}\n${rest}` },
    {
      "a.ts": `function body() { return 2; }\nfunction signature(a, b?) {}\nfunction other() {}\n${rest.replace("(1)", "(2)")}`,
    },
  );
  expect(symbols.map(({ name, change, callers }) => [name, change, callers.map(at)])).toEqual([
    ["body", "body", ["a.ts:5"]],
    ["signature", "signature", []],
    ["renamed", "removed", []],
    ["use", "body", []],
  ]);
  expect(symbols[3]).toMatchObject({ before: { file: "a.ts", line: 4, endLine: 7 }, after: { line: 4, endLine: 7 } });
});

test("functions of one name in separate callbacks are not one definition", async () => {
  const suite = (count: number) => "it(() => {\n  const App = () => 1;\n  App();\n});\n".repeat(count);
  expect((await impactOf({ "a.test.ts": suite(2) }, { "a.test.ts": suite(3) })).symbols).toEqual([]);
});

test("a class changes with its heading, its fields and new members, and not with a method's body", async () => {
  const classes = (...bodies: string[]) => bodies.map((body, index) => `export class C${index} ${body}\n`).join("");
  const { symbols } = await impactOf(
    { "a.ts": classes("{}", "{ a = 1; }", "{}", "{ m() { a(); } }", "{ m() {}; n() {} }") },
    { "a.ts": classes("extends B {}", "{ a = 2; }", "{ m() {} }", "{ m() { b(); } }", "{ m() {} }") },
  );
  const changes = symbols.map(({ name, change }) => `${name} ${change}`);
  expect(changes).toEqual(["C0 signature", "C1 body", "C2 body", "m body", "n removed"]);
});

test("comments, layout and a move are no change, but indentation in Python is", async () => {
  const { symbols } = await impactOf(
    {
      "a.ts": "export const f = x => g('a', [x, 1])\nexport function moved() { return 1; }\n",
      "b.py":
        'def same(a):\n    """Old."""\n    return a\ndef other(a):\n    """Doc."""\n    if a:\n        g()\n    h()\n',
    },
    {
      "a.ts":
        '\uFEFF// Why.\r\nexport const f = (x) =>\r\n  g("a", /* both */ [\r\n x,\r\n 1,\r\n ]);\r\nexport * from "./c";\r\n',
      "c.ts": "export function moved() {\n  return 1;\n}\n",
      "b.py":
        'def same(\n    a,\n):\n    """New."""\n    return (a)  # why\ndef other(a):\n    """Doc."""\n    if a:\n        g()\n        h()\n',
    },
  );
  expect(symbols.map(({ name }) => name)).toEqual(["other"]);
});

test("finds callers inside long function bodies, on its right line", async () => {
  const filler = "  console.log('a line that is only here to make the body long');\n".repeat(4);
  const body = (name: string, last: string) => `export function ${name}() {\n${filler}${last}}\n`;
  const price = PRICE + body("near", "  total(1);\n") + body("other", "");
  const { symbols } = await impactOf(
    {
      "price.ts": price,
      "plain.ts": `import { total } from "./price";\n${body("a", "")}${body("b", "  total(1);\n")}`.replaceAll(
        "\n",
        "\r\n",
      ),
      "renamed.ts": `import { total as sum } from "./price";\n${body("a", "")}${body("b", "  sum(1);\n")}`,
    },
    { "price.ts": price.replace("return a", "return -a").replace("other()", "other(/* none */)") },
  );
  expect(symbols.map(({ callers }) => callers.map(at))).toEqual([["plain.ts:13", "price.ts:9", "renamed.ts:13"]]);
});

test("names what it could not analyse, and goes on with the rest", async () => {
  const { symbols, breaks, unanalysed } = await impactOf(
    {
      "tsconfig.json": '{ "compilerOptions": { "paths": ',
      "price.ts": PRICE,
      "good.ts": `${CALLER}import * as other from "other";\nother.total();\n`,
      "broken.ts": "export function first() {}\nexport function second() {}\n",
      "needs.ts": 'import { second } from "./broken";\n',
      "main.c": "int total() {}\n",
    },
    {
      "price.ts": PRICE.replace("return a", "return -a"),
      "broken.ts": "export function first( {{ `\nexport function second() {}\n",
      "main.c": "int total(int a) {}\n",
    },
  );
  expect(symbols.find(({ name }) => name === "total").callers.map(at)).toEqual(["good.ts:2"]);
  expect(symbols.filter(({ change }) => change === "removed")).toEqual([]);
  expect(breaks).toEqual([]);
  expect(unanalysed.map(({ file }) => file).sort()).toEqual(["broken.ts", "main.c", "tsconfig.json"]);
});

test("prints text and Mermaid, from the staged tree and not from disk", async () => {
  const box = sandbox({ "price.ts": PRICE, "cart.ts": CALLER });
  box.write({ "price.ts": PRICE.replace("a: number", "a: number, b: number") });
  box.git("add", "-A");
  box.write({ "cart.ts": null });
  expect((await box.quorum(["impact", "--staged"])).stdout).toBe(`total  price.ts:1  signature changed
  ← cart.ts:2

Broken: cart.ts:2  The call of \`total\` has too few arguments
  \`total\` (price.ts:1) now requires \`b\`, and this call passes 1 argument. Pass it here, or give it a default.

1 changed definition, 1 caller outside the change, 1 certain break.
`);
  expect((await box.quorum(["impact", "--staged", "--format", "mermaid"])).stdout).toBe(`flowchart LR
  s0(["total<br/>price.ts<br/>signature"])
  f0["cart.ts"]
  f0 -->|"line 2"| s0
`);
});

test("needs no grammar but those of the change", async () => {
  const box = sandbox({ "price.ts": PRICE, "cart.ts": CALLER, "total.py": "total(1)\n" });
  const bundle = join(box.folder, "bundle");
  await bundleCode(bundle);
  box.write({ "../package.json": '{ "type": "module" }', "price.ts": PRICE.replace("return a", "return -a") });
  rmSync(join(bundle, "grammars", "python.wasm.br"));
  const impact = async () => (await box.run(process.execPath, [join(bundle, "quorum.cjs"), "impact"])).stdout;
  expect(await impact()).toMatch(/^total {2}price.ts:1 {2}body changed\n {2}← cart.ts:2\n\n1 changed/);
  box.write({ "total.py": "total(2)\n" });
  expect(await impact()).toContain("Not fully analysed: total.py");
});

test("lists the callers of a definition that did not change", async () => {
  const box = sandbox({ "price.ts": PRICE, "cart.ts": CALLER });
  const repo = await openRepository(box.root, box.env);
  const callers = await withChange(repo, { kind: "uncommitted" }, (change) => {
    const index = openCodeIndex(change);
    return Promise.all([index.callers("price.ts", "total"), index.callers("../none.ts", "total")]);
  });
  expect(callers).toEqual([[{ file: "cart.ts", line: 2 }], []]);
});

test("tells whether a text has a syntax error, where it knows the language", async () => {
  const typed = "let a: number = 1;";
  const answers = ["a.ts", "a.js", "a.txt"].map((path) => hasSyntaxError(path, typed));
  expect(await Promise.all(answers)).toEqual([false, true, undefined]);
});

test("no name or path can leave its label in a diagram, which stays small", () => {
  const text = fc.string({ unit: fc.constantFrom(...'"`<>[]()|%#;\n\\é a&'), maxLength: 90 });
  const place = fc.record({ file: text, line: fc.nat() });
  const symbol = fc.record({
    name: text,
    file: text,
    line: fc.nat(),
    change: fc.constant("body" as const),
    callers: fc.array(place),
  });
  const property = fc.property(fc.array(symbol, { maxLength: 30, size: "max" }), (symbols) => {
    const diagram = renderMermaid(symbols);
    const bare = diagram.replace(/"([\p{L}\d ./,-]|#\d+;|<br\/>)*"/gu, "");
    expect(bare).toMatch(/^flowchart LR(\n {2}[\w ()[\]|>.-]+)+$/);
    expect(diagram.length).toBeLessThan(50_000);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
