import { expect, test } from "vitest";
import { at, expectMarkedBreaks, expectMarkedCallers, impactOf } from "./support.ts";

test("follows every form of default export, namespaces and overloads", () =>
  expectMarkedCallers(
    {
      "panel/index.tsx": "const Panel = () => <b>OLD</b>;\nexport default Panel;\n",
      "shape.ts": 'export default abstract class Shape { sides = "OLD" }\n',
      "anonymous.ts": 'export default async (a: number) => "OLD";\n',
      "listed.mts": 'function listed() { return "OLD"; }\nexport { listed as default, listed as other };\n',
      "assigned.ts": 'function assigned() { return "OLD"; }\nexport = assigned;\n',
      "space.ts": `export namespace Space { export function inner() { return "OLD"; } }
export function over(a: string): void;
export function over(a: any) { return "OLD"; }
`,
      "app.tsx": `import Side from "./panel";
import Base from "./shape";
import run from "./anonymous";
import one, { other } from "./listed.mjs";
import set = require("./assigned");
import { Space, over } from "./space";
const side = <Side />; // <- Panel
class Square extends Base {} // <- Shape
run(1); // <- default
one(); // <- listed
other(); // <- listed
set(); // <- assigned
Space.inner(); // <- Space.inner
over<string>("a"); // <- over
`,
    },
    ["Panel", "Shape", "default", "listed", "assigned", "Space.inner", "over"],
  ));

test("ends on cycles of imports, bases and aliases", () =>
  expectMarkedCallers(
    {
      "tsconfig.json": '{ "extends": "./tsconfig.json" }',
      "a.ts": `import { B, loop } from "./b";
export class A extends B { run() { return "OLD"; } }
export { loop };
`,
      "b.ts": `import { A, loop } from "./a";
import { far } from "far";
export { loop };
export class B extends A {}
type T = U; type U = T;
const c = d.e, d = c.e;
new B().run(); // <- A.run
loop.run(); c.run(); (far as T).run();
`,
    },
    ["A.run"],
  ));

test("reports the imports that a renamed file left behind, and nothing once they follow", async () => {
  const text = "export function total() {\n  return 1;\n}\n";
  const user = (from: string, mark = "") => `import { total } from "./${from}";${mark}\ntotal();\n`;
  const files = { "old.ts": text, "followed.ts": user("old") };
  const move = { "old.ts": null, "new.ts": text, "followed.ts": user("new") };
  const { breaks } = await expectMarkedBreaks({ ...files, "left.ts": user("old", " // BROKEN") }, move);
  expect(breaks[0].description).toContain("moved old.ts to new.ts");
  expect(await impactOf(files, move)).toEqual({ symbols: [], breaks: [], unanalysed: [] });
});

test.each([
  ["go", "package a\nfunc Keep() {}\n", "func Gone() {}\n", "package a\nfunc use() { Gone() }\n"],
  ["py", "def keep(): pass\n", "def Gone(): pass\n", "import a\na.Gone()\n"],
  ["kt", "package a\nfun keep() {}\n", "fun Gone() {}\n", "package a\nfun use() { Gone() }\n"],
  ["rs", "pub fn keep() {}\n", "pub fn Gone() {}\n", "mod a;\nfn main() { a::Gone() }\n"],
  ["rb", "def keep; end\n", "class Gone; end\n", "require 'a'\nGone.new\n"],
  ["java", "class Keep {}\n", "class Gone {}\n", "class B {\n  Object b = new Gone(); }\n"],
  ["cs", "class Keep {}\n", "class Gone {}\n", "class B {\n  object b = new Gone(); }\n"],
])("finds the callers of what was removed from a .%s file", async (ending, kept, gone, user) => {
  const { symbols } = await impactOf(
    { [`a.${ending}`]: kept + gone, [`b.${ending}`]: user },
    { [`a.${ending}`]: kept },
  );
  expect(symbols.map(({ name, change, callers }) => [name, change, callers.map(at)])).toEqual([
    ["Gone", "removed", [`b.${ending}:2`]],
  ]);
});

test("narrows the search for a method with an everyday name, and says so", async () => {
  const cache = (value: number) => `export class Cache { get() { return ${value}; } }\n`;
  const others = Array.from({ length: 160 }, (_, index) => [`other/${index}.ts`, "map.get();\n"]);
  const { symbols, unanalysed } = await impactOf(
    {
      ...Object.fromEntries(others),
      "cache.ts": cache(1),
      "app.ts": 'import { Cache } from "./cache";\nnew Cache().get();\n',
    },
    { "cache.ts": cache(2) },
  );
  expect(symbols[0].callers.map(at)).toEqual(["app.ts:2"]);
  expect(unanalysed).toEqual([{ file: "cache.ts", reason: expect.stringContaining("`get` is a common name") }]);
});
