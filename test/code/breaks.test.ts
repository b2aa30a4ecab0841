import { expect, test } from "vitest";
import { at, expectMarkedBreaks } from "./support.ts";

test("reports imports of exports and modules that are gone, also on changed lines", async () => {
  const { breaks, symbols } = await expectMarkedBreaks(
    {
      "a.ts": "export function gone() {}\nexport const hidden = 1;\nexport type Kept = 1;\nexport default class {}\n",
      "index.ts": 'export * from "./a";\nexport * from "./dropped";\n',
      "dropped.ts": "export const viaStar = 1;\n",
      "deleted.ts": "export const x = 1, y = 2;\n",
      "named.ts": 'import {\n  gone, // BROKEN\n  type Kept,\n} from "./index";\ngone();\n',
      "hidden.js": 'import { hidden } from "./a.js"; // BROKEN\n',
      "default.ts": 'import Thing from "./a"; // BROKEN\n',
      "star.ts": 'import { viaStar } from "."; // BROKEN\n',
      "namespace.ts": 'import * as a from "./a";\na.gone(); // BROKEN\n',
      "passes.ts": 'export { gone } from "./a"; // BROKEN\n',
      "second-hand.ts": 'import { gone } from "./passes";\n',
      "module.ts": 'import { x, y } from "./deleted"; // BROKEN\n',
      "old.cjs": "function left() {}\nmodule.exports = { left };\n",
      "required.cjs": 'const { left } = require("./old.cjs");\nleft(); // BROKEN\n',
    },
    {
      "a.ts": "const hidden = 1;\nexport type Kept = 1;\n",
      "index.ts": 'export * from "./a";\n',
      "deleted.ts": null,
      "old.cjs": "function left() {}\nmodule.exports = {};\n",
      "new.ts": 'import { gone } from "./a"; // BROKEN\n',
    },
  );
  expect(breaks.find(({ file }) => file === "named.ts")).toMatchObject({
    severity: "critical",
    title: "index.ts no longer exports `gone`",
  });
  const gone = symbols.find(({ name }) => name === "gone");
  expect(gone.callers.map(at)).toEqual([
    "named.ts:2",
    "named.ts:5",
    "namespace.ts:2",
    "passes.ts:1",
    "second-hand.ts:1",
  ]);
});

test("raises no alarm for what moved, may still be there, was broken before or is meant to fail", () =>
  expectMarkedBreaks(
    {
      "a.ts":
        "export function moved() {}\nexport function starred() {}\nexport const taken = 1;\nexport const gone = 1;\n",
      "foreign.ts": "export function map() {}\n",
      "button.ts": "export default 1;\n",
      "cjs.js": "exports.made = 1;\n",
      "user.ts": `import { moved, starred, taken, never } from "./a";
import { map } from "./foreign";
import button from "./button";
import { made } from "./cjs";
// @ts-expect-error
import { gone } from "./a";
`,
      "tested.js": 'import * as a from "./a";\nif (a.gone) a.gone();\n',
      "test/fixtures/broken.ts": 'import { gone } from "../../a";\n',
    },
    {
      "a.ts": 'export { moved } from "./b";\nexport * from "./c";\nexport const { taken } = load();\n',
      "b.ts": "export function moved() {}\n",
      "c.ts": "export function starred() {}\n",
      "foreign.ts": 'export * from "lodash";\n',
      "button.ts": null,
      "button.vue": "<template />\n",
      "cjs.js": 'for (const name of ["made"]) module.exports[name] = 1;\n',
    },
  ));

/** What stands between « and » is added by the change. */
function expectBreaksOfAdditions(files: Record<string, string>) {
  const version = (keep: string) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/«(.*?)»/gs, keep)]));
  return expectMarkedBreaks(version(""), version("$1"));
}

test("reports calls that lack a new parameter", async () => {
  const { breaks } = await expectBreaksOfAdditions({
    "a.ts": `export function total(a: number«, rate: number») {}
export const short = («done: () => void») => {};
export class Cart { constructor(«private owner: string») {} add(this: Cart«, item: string») {} }
total(1); // BROKEN
`,
    "plain.js": "export function open(«{ port }») {}\n",
    "b.ts": `import { total, short, Cart } from "./a";
import { open } from "./plain";
total(/* one */ 1); // BROKEN
total(1«, 2»);
short(); // BROKEN
class Big extends Cart { constructor() { super(); } } // BROKEN
export const use = (cart: Cart) => cart.add(); // BROKEN
open(); // BROKEN
`,
  });
  expect(breaks[0].description).toBe(
    "`total` (a.ts:1) now requires `rate`, and this call passes 1 argument. Pass it here, or give it a default.",
  );
});

test("raises no alarm for a call that may still be right", () =>
  expectBreaksOfAdditions({
    "a.ts": `type Nothing = undefined | void;
export function optional(«a?: number, b = 1, ...rest: number[]») {}
export function overloaded(): void;
«export function overloaded(a: number): void;»
export function overloaded(«a: any») {}
export function voided(«a: string | void, b: Nothing») {}
export const typed: () => void = («a: number») => {};
export function strict(a: number«, b: number») {}
export class Box<T> {
  @inject() run(«a: number») {}
  put(«value: T») {}
  size(«unit: string») {}
}
export class Small extends Box<1> { size() {} }
`,
    "plain.js": "export function loose(«a») {}\n",
    "b.ts": `import { optional, overloaded, voided, typed, strict, Box, Small } from "./a";
import { loose } from "./plain";
optional(); overloaded(); voided(); typed(); loose();
strict(...pair);
strict();
strict\`tagged\`;
// @ts-ignore
strict(1);
export function use(box: Box<void>, anyBox) {
  box.run(); box.put(); anyBox.size();
  if (box instanceof Small) box.size();
}
`,
    "c.js": 'import { strict } from "./a";\nstrict(1);\n',
  }));

test("Python: reports missing names and arguments, unless they may be handled or supplied", () =>
  expectMarkedBreaks(
    {
      "shop/__init__.py": "",
      "shop/old.py": "x = 1\n",
      "shop/lazy.py": "def made(): pass\n",
      "shop/cart.py":
        "def gone(): pass\ndef total(a): pass\n@inject\ndef wired(): pass\nclass Cart:\n    def add(me): pass\n",
      "app.py": `from shop.cart import gone  # BROKEN
from shop import old  # BROKEN
from shop.lazy import made
from shop.cart import total, wired, Cart
try:
    from shop.cart import gone as maybe
except ImportError:
    pass
total(1)  # BROKEN
total(rate=2, a=1)
total(1, **options)
wired()
Cart().add()  # BROKEN
Cart().add(1)
with pytest.raises(TypeError):
    total(1)
`,
    },
    {
      "shop/old.py": null,
      "shop/lazy.py": "def __getattr__(name): pass\n",
      "shop/cart.py":
        "def total(a, *, rate): pass\n@inject\ndef wired(db): pass\nclass Cart:\n    def add(me, item): pass\n",
    },
  ));

test("a Python module counts as open only where it may make the missing name", async () => {
  const reads = "import sys\ndef f(n):\n    global count\n    return sys.modules.get(n), '{n}'.format(**locals())\n";
  const makers = {
    "declared.py": "def init():\n    global other, gone\n    other = gone = 1\n",
    "patched.py": "import sys\nsetattr(sys.modules[__name__], 'go' + 'ne', 1)\n",
    "updated.py": "locals().update(gone=1)\n",
  };
  const modules = { "reads.py": reads, ...makers };
  await expectMarkedBreaks(
    {
      ...Object.fromEntries(Object.entries(modules).map(([name, text]) => [name, `${text}def gone(): pass\n`])),
      "app.py": "from reads import gone  # BROKEN\n",
      "quiet.py": "from declared import gone as a\nfrom patched import gone as b\nfrom updated import gone as c\n",
    },
    modules,
  );
});
