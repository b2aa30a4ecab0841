// Bodies and statements that are long enough for the parser to leave some out.
import { test } from "vitest";
import { expectMarkedBreaks, expectMarkedCallers } from "./support.ts";

const note = `log("a line that is only here to make the body around it a long one");`;

test("TypeScript: a caller among other statements keeps its line, its shadows and its receiver", () =>
  expectMarkedCallers(
    {
      "cart.ts": `export function total() { return "OLD"; }
export class Cart { add() { return "OLD"; } }
export class Wishes { add() {} }
export const open = (): Cart => new Cart();`,
      "cart.test.ts": `import { Cart, open, total as sum, Wishes } from "./cart";
${note}
describe("cart", () => {
  const shared = open();
  ${note}
  it("sums", () => {
    if (ready) {
      ${note}
    }
    else sum(); // <- total
    const page = \`
    ${note}
    \${sum()} // <- total
    \`;
    /*
    ${note}
    sum();
    */
    ${note}
  });
  it("is shadowed", () => {
    ${note}
    sum();
    ${note}
    function sum() {}
  });
  it("follows locals", () => {
    const first = shared;
    ${note}
    const second = first;
    const cart = new Wishes();
    second.add(); // <- Cart.add
    cart.add();
  });
});`,
      "lazy.ts": `export async function run() {
  const lib = await import("./cart");
  ${note}
  const { total } = lib;
  ${note}
  total(); // <- total
}`,
    },
    ["total", "Cart.add"],
  ));

test("TypeScript: a local class keeps its decorator, and so raises no alarm", () => {
  const file = (parameter: string) => `test("injects", () => {
  @Inject({
    all: true,
  })
  class Service {
    constructor(${parameter}) {}
  }
  ${note}
  it("starts", () => {
    ${note}
    new Service();
  });
});
export function start(${parameter}) {}
start();${parameter && " // BROKEN"}
`;
  return expectMarkedBreaks({ "a.ts": file("") }, { "a.ts": file("clock: Clock") });
});

test.each([
  ["rs", "fn total() -> &str {", "fn idle() {", "fn show() {", "", ""],
  ["java", "String total() {", "void idle() throws Failure {", "void show() {", "class Shop {\n", "}\n"],
  ["kt", "fun total(): String {", "fun idle() {", "fun show() {", "class Shop(\n  val id: Int,\n) {\n", "}\n"],
  ["cs", "string total()\n  {", "void Idle()\n  {", "void Show()\n  {", "class Shop\n{\n", "}\n"],
])("%s: a caller after a long body keeps its line", (ending, total, idle, show, start, end) => {
  const method = (header: string, last: string) => `  ${header}\n    ${note}\n    ${last}\n  }\n`;
  const methods = method(total, 'return "OLD";') + method(idle, note);
  const name = start ? "Shop.total" : "total";
  const text = start + methods + method(show, `total(); // <- ${name}`) + end;
  return expectMarkedCallers({ [`Shop.${ending}`]: text }, [name]);
});
