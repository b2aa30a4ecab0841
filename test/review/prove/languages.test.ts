import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { BUG, cart, openProject, proofOf } from "./project.ts";
import { BWRAP, findGo, findPython } from "./tools.ts";

const [GO, PYTHON] = [findGo(), findPython()];

describe.skipIf(!BWRAP)("tests run on the copy, with what is installed", () => {
  test("Vitest, in a package of a workspace that imports the faulty one", async () => {
    const file = "packages/cart/index.js";
    const { box, state, prove } = await openProject({
      before: {
        ...{
          ".gitignore": "node_modules\n",
          "package.json": "{}",
          "vitest.config.mjs": "export default {};\n",
          [file]: cart(0),
        },
        ...{ "packages/cart/package.json": '{"name": "cart"}', "packages/shop/package.json": '{"name": "shop"}' },
      },
      after: { [file]: cart(1) },
      finding: { ...BUG, file },
    });
    symlinkSync(realpathSync(resolve(import.meta.dirname, "../../../node_modules")), join(box.root, "node_modules"));
    mkdirSync(join(box.root, "packages/shop/node_modules"));
    symlinkSync(join(box.root, "packages/cart"), join(box.root, "packages/shop/node_modules/cart"));
    state.test = {
      file: "packages/shop/total.test.ts",
      content:
        'import { total } from "cart";\nimport { expect, test } from "vitest";\ntest("adds", () => expect(total([1, 2])).toBe(3));\n',
      command: ["npm", "test"],
    };
    expect((await prove()).proof).toMatchObject({
      status: "reproduced",
      command: ["npx", "vitest", "run", "packages/shop/total.test.ts"],
      output: expect.stringContaining("expected 2 to be 3"),
    });
  }, 180_000);

  test.skipIf(!PYTHON).each([
    ["pytest", "def test_adds():\n    assert total([1, 2]) == 3\n", "assert 2 == 3"],
    [
      "unittest",
      'import unittest\nclass T(unittest.TestCase):\n    def test_adds(self):\n        """Adds."""\n        self.assertEqual(total([1, 2]), 3)\n',
      "2 != 3",
    ],
  ])(
    "%s, with an editable install in .venv",
    async (runner, body, failure) => {
      const [file, quote, fix] = ["lib/cart.py", "    return sum(prices[1:])", "    return sum(prices[0:])"];
      const { box, state, prove } = await openProject({
        before: { ".gitignore": ".venv\n", [file]: `def total(prices):\n${fix}\n` },
        after: { [file]: `def total(prices):\n${quote}\n` },
        finding: { ...BUG, file, line: 2, quote, fix },
      });
      const python = (program: string, ...args: string[]) =>
        execFileSync(program, args, { cwd: box.root, env: box.env, encoding: "utf8" }).trim();
      python(PYTHON ?? "", "-m", "venv", "--without-pip", "--system-site-packages", ".venv");
      const packages = python(
        join(box.root, ".venv/bin/python"),
        "-c",
        "import sysconfig; print(sysconfig.get_path('purelib'))",
      );
      box.write({ [join(packages, "cart.pth")]: join(box.root, "lib") });
      state.test = {
        file: "tests/test_total.py",
        content: `from cart import total\n${body}`,
        command: ["python", "-m", runner],
      };
      expect((await prove()).proof).toMatchObject({
        status: "reproduced",
        command: ["python", "-m", runner, "tests/test_total.py"],
        output: expect.stringContaining(failure),
      });
    },
    180_000,
  );

  test("a fix must keep the framework's tests passing, though the new test runs without that framework", async () => {
    const { box, state, prove, asked } = await openProject({
      before: { ".gitignore": "node_modules\n", "package.json": '{"scripts": {"test": "mocha"}}' },
      after: { "cart.js": cart(1), "test/cart.test.js": 'it("skips the header", () => total([9, 2]) === 2);\n' },
    });
    const mocha = `global.total = require("../../cart.js").total;
      global.it = (name, body) => console.log((body() ? "ok 1 " : "not ok 1 ") + name);
      require("../../" + process.argv[2]);`;
    box.write({ "node_modules/.bin/mocha": `#!/usr/bin/env node\n${mocha}` });
    chmodSync(join(box.root, "node_modules/.bin/mocha"), 0o755);
    state.test = () => (asked().length === 1 ? proofOf() : { file: null, content: null });
    expect((await prove()).proof.status).toBe("not-reproduced");
    expect(asked()[1].text).toMatch(/breaks a test of the project.*skips the header/s);
  });

  test.skipIf(!PYTHON)(
    "a Python script without pytest, where a crash counts only once its imports are through",
    async () => {
      const [file, quote, fix] = ["cart.py", "    return prices[1]", "    return prices[0]"];
      const { box, state, prove, asked } = await openProject({
        before: {
          [file]: `def first(prices):\n${fix}\n`,
          "shop.py": "import cart\ncart.first([1])\n",
          ".gitignore": ".venv\n",
        },
        after: { [file]: `def first(prices):\n${quote}\n` },
        finding: { ...BUG, file, line: 2, quote, fix },
      });
      execFileSync(PYTHON ?? "", ["-m", "venv", "--without-pip", ".venv"], { cwd: box.root, env: box.env });
      state.test = () => ({
        file: "test_first.py",
        content:
          asked().length > 1 ? "import cart\ndef test_one():\n    cart.first([1])\ntest_one()\n" : "import shop\n",
        command: ["python3", "test_first.py"],
      });
      expect((await prove()).proof).toMatchObject({
        status: "reproduced",
        output: expect.stringContaining("IndexError"),
      });
      expect(asked()[1].text).toContain("did not load");
    },
  );

  test.skipIf(!GO)(
    "Go, where a test that does not compile is no failure",
    async () => {
      const [file, quote, fix] = ["cart/cart.go", "\treturn len(prices) - 1", "\treturn len(prices)"];
      const code = (line: string) => `package cart\n\nfunc Count(prices []int) int {\n${line}\n}\n`;
      const { box, state, prove, asked } = await openProject({
        before: { "go.mod": "module shop\n\ngo 1.18\n", [file]: code(fix) },
        after: { [file]: code(quote) },
        finding: { ...BUG, file, line: 4, quote, fix },
      });
      symlinkSync(GO ?? "", join(box.bin, "go"));
      state.test = () => ({
        file: "cart/count_test.go",
        content: `package cart\nimport "testing"\nfunc TestCount(t *testing.T) {\n\tif n := ${asked().length > 1 ? "Count" : "Cont"}(nil); n != 0 {\n\t\tt.Fatalf("got %d", n)\n\t}\n}\n`,
        command: ["go", "test", "./..."],
      });
      expect((await prove()).proof).toMatchObject({ status: "reproduced", output: expect.stringContaining("got -1") });
      expect(asked()[1].text).toMatch(/did not load[\s\S]*undefined: Cont/);
    },
    180_000,
  );
});
