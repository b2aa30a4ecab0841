import { describe, expect, test } from "vitest";
import { createMasker } from "../../../src/base/secrets/masker.ts";
import { openCodeIndex } from "../../../src/code/code-index.ts";
import { withChange } from "../../../src/git/change/change.ts";
import { openRepository } from "../../../src/git/repository.ts";
import { withoutRepeats, withoutSetup } from "../../../src/review/gather/briefing/trim-prose.ts";
import { definitionsFor } from "../../../src/review/gather/leads/definitions-for.ts";
import type { ReviewRequest } from "../../../src/review/request.ts";
import { openSource } from "../../../src/review/source/source.ts";
import { sandbox, sandboxWithModel } from "../../support/fixtures.ts";
import { completion, sendJson } from "../../support/scripted-model.ts";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const filler = (count: number) => Array.from({ length: count }, (_, index) => `const unused${index} = 0;\n`).join("");
const cart = (result: string, more = "") =>
  `import { taxOn as tax } from "./rates";\n${filler(500)}export function total(net${more}) {\n  return ${result};\n}\n`;
const rates = (rate: string) =>
  `${filler(20)}// In cents.\nexport function taxOn(net) {\n  const key = "${TOKEN}";\n  return net * ${rate};\n}\n${filler(5)}export function unrelated() {}\n`;
const SHOP = {
  "cart.ts": cart("net"),
  "rates.ts": rates("0.19"),
  "old/rates.ts": "export function taxOn() {\n  return namesake;\n}\n",
  "pay.ts": 'import { total } from "./cart";\ncharge(total(5));\n',
};

async function promptFor(before, after, flags: string[] = []) {
  const { box, model } = await sandboxWithModel(before);
  box.write(after);
  expect((await box.report(flags)).report.status).toBe("reviewed");
  expect(model.calls).toHaveLength(1);
  return model.calls[0].text;
}

describe("a batch", () => {
  const CHANGE = { "cart.ts": cart("net + tax(net)") };

  test("carries the imports, the definitions that it uses and its callers, masked, and no more", async () => {
    const prompt = await promptFor(SHOP, CHANGE);
    for (const part of ["1| import { taxOn as tax }", "21| // In cents.", "net * 0.19", "2| charge(total(5))"])
      expect(prompt).toContain(part);
    for (const part of [TOKEN, "unrelated", "namesake", "unused250"]) expect(prompt).not.toContain(part);
  });

  test("shows where a field that it reads is set, and where one that it sets is read", async () => {
    const before = {
      "bill.py": "def close(order):\n    return 0\n",
      "make.py": "def make(order):\n    order.due_days = 30\n",
      "show.py": "def show(order):\n    print(order.due_days, 'only read')\n",
      "mail.py": "def mail(order):\n    send(order.is_closed)\n",
      "private.py": "def hide(order):\n    order.due_days = 'kept back'\n",
    };
    const after = { "bill.py": "def close(order):\n    order.is_closed = True\n    return order.due_days\n" };
    const prompt = await promptFor(before, after, ["--exclude", "private.py"]);
    for (const part of ["order.due_days = 30", "send(order.is_closed)"]) expect(prompt).toContain(part);
    expect(prompt).not.toMatch(/only read|kept back/);
    expect(await promptFor(before, after, ["--no-explore"])).not.toMatch(/= 30|send\(/);
  });

  test("has nothing from an excluded file, nor a namesake in its place", async () => {
    expect(await promptFor(SHOP, CHANGE, ["--exclude", "/rates.ts"])).not.toMatch(/0\.19|namesake/);
  });

  test("has only the change and the call sites with --no-explore", async () => {
    const prompt = await promptFor(SHOP, CHANGE, ["--no-explore"]);
    expect(prompt).toContain("charge(total(5))");
    expect(prompt).not.toMatch(/0\.19|import \{ taxOn/);
  });

  test("has a small file whole, and a long function whole, and says which file is", async () => {
    const small = (value: number) => `def first():\n    return ${value}\n${"\n".repeat(60)}def last():\n    pass\n`;
    const long = (value: number) =>
      `def long():\n    a = ${value}\n${"    step()\n".repeat(150)}    return a\n${"x = 1\n".repeat(500)}`;
    const prompt = await promptFor({ "a.py": small(1), "b.py": long(1) }, { "a.py": small(2), "b.py": long(2) });
    expect(prompt).toMatch(/File: a\.py \(whole file\).*def last/s);
    expect(prompt).toMatch(/File: b\.py\n.*return a/s);
  });

  test.each([
    ["c", "int clamp_to(int n) {\n  return n & 255;\n}\n", "int main() {\n  return CALL;\n}\n"],
    ["lua", "local function clamp_to(n)\n  return n & 255\nend\n", "function main()\n  return CALL\nend\n"],
    ["swift", "public func clamp_to(_ n: Int) -> Int {\n  return n & 255\n}\n", "func main() {\n  print(CALL)\n}\n"],
  ])("in .%s, which has no grammar, has the likely definition", async (ending, helper, main) => {
    const prompt = await promptFor(
      { [`util.${ending}`]: helper, [`main.${ending}`]: main },
      { [`main.${ending}`]: main.replace("CALL", "clamp_to(7)") },
    );
    expect(prompt).toMatch(/may define clamp_to\)\n.*\n2\| +return n & 255/);
  });

  test("keeps its evidence within a budget", async () => {
    const names = Array.from({ length: 100 }, (_, index) => `helper${index}`);
    const helpers = names.map((name) => `export function ${name}() {\n${"  doSomethingLong();\n".repeat(40)}}\n`);
    const main = `import * as all from "./helpers";\n${names.map((name) => `all.${name}();\n`).join("")}`;
    const prompt = await promptFor({ "helpers.ts": helpers.join("") }, { "main.ts": main });
    const related = prompt.slice(prompt.indexOf("## Related code"));
    expect(related).toContain("export function helper");
    expect(related.length).toBeLessThan(18_000);
  });

  test("is answered from the cache until its evidence changes", async () => {
    const { box, model } = await sandboxWithModel(SHOP);
    async function callsAfter(files) {
      box.commit({ ...SHOP, ...files });
      box.write(CHANGE);
      await box.quorum();
      return model.calls.splice(0).length;
    }
    expect(await callsAfter({ "notes.txt": "a" })).toBe(1);
    expect(await callsAfter({ "notes.txt": "b" })).toBe(0);
    expect(await callsAfter({ "rates.ts": rates("0.07") })).toBe(1);
  });

  test("sheds its evidence before it is split, and a changed contract's callers then get their own call", async () => {
    const tooLong = sendJson(400, { error: { code: "context_length_exceeded", message: "Maximum context length" } });
    const { box, model } = await sandboxWithModel(SHOP, ({ text }) =>
      text.includes("Related:") ? tooLong : undefined,
    );
    box.write({ "cart.ts": cart("tax(net)", ", rate = 1"), "new.ts": "export const fresh = 1;\n" });
    expect((await box.report()).report.status).toBe("reviewed");
    expect(model.calls.map(({ stage }) => stage)).toEqual(["review", "review", "callers"]);
    expect(model.calls[1].text).toMatch(/File: cart\.ts.*File: new\.ts/s);
    expect(model.calls[2].text).toContain("charge(total(5))");
  });

  test("has its evidence listed by --dry-run", async () => {
    const { box, model } = await sandboxWithModel(SHOP);
    box.write(CHANGE);
    const { report } = await box.report(["--dry-run"]);
    expect(report.batches[0].evidence.map(({ file }) => file).sort()).toEqual(["cart.ts", "pay.ts", "rates.ts"]);
    expect((await box.quorum(["--dry-run"])).stdout).toContain("+ rates.ts (5 lines: defines taxOn)");
    expect(model.calls).toEqual([]);
  });
});

test("the tools find definitions, folders, old versions and patterns, and nothing hidden", async () => {
  const asked = [
    ["definition", { name: "taxOn", path: "rates.ts" }, /rates\.ts:\n22 export function taxOn.*masked secret.*25 \}/s],
    ["definition", { name: "Till.open" }, /till\.py:\n2 +def open\(self\):\n3 +return 1\n</],
    ["definition", { name: "clamp" }, /util\.c:\n1 int clamp.*3 \}/s],
    ["definition", { name: "merger" }, /None found/],
    ["list", {}, />\ncart\.ts\nlib\/\nold\/\npay\.ts\nrates\.ts\n</],
    ["read", { path: "cart.ts", before: true, from: 503 }, /503 +return net;/],
    ["read", { path: "private/plan.py", before: true }, /No earlier version/],
    [
      "search",
      { text: "^export.*tax[O]n", regex: true, path: "{old,lib/**/*.{js,ts}}" },
      />\nold\/rates\.ts:1: [^\n]*\n</,
    ],
    ["search", { text: "ghp_a1B.", regex: true }, /None found/],
    ["search", { text: "(", regex: true }, /look-up failed/],
  ] as const;
  const calls = asked.map(([name, input], id) => {
    return { id: `${id}`, type: "function", function: { name, arguments: JSON.stringify(input) } };
  });
  const files = {
    ...SHOP,
    "lib/till.py":
      "class Till:\n    def open(self):\n        return 1\nclass Door:\n    def open(self):\n        pass\n",
    "lib/util.c": "int clamp(int n) {\n  return n;\n}\n",
    "private/plan.py": "def merger():\n    pass\n",
  };
  const { box, model } = await sandboxWithModel(files, ({ body }) =>
    body.messages.length === 2 ? completion({ tool_calls: calls }, "tool_calls") : undefined,
  );
  box.write({ "cart.ts": cart("net + 1"), "private/plan.py": "def merger():\n    return 1\n" });
  await box.quorum(["--exclude", "private/**"]);
  const results = model.calls[1].body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  expect(results).toEqual(asked.map(([, , expected]) => expect.stringMatching(expected)));
  expect(model.calls[0].text).toContain("10 calls a round");
});

test("gives the definitions that some lines and names refer to, within a budget", async () => {
  const box = sandbox({ ...SHOP, "cart.ts": cart("tax(net)") });
  await withChange(await openRepository(box.root, box.env), { kind: "uncommitted" }, async (change) => {
    const source = openSource(
      change,
      { allDiffs: [], ignored: new Set() },
      [],
      createMasker({}),
      openCodeIndex(change),
    );
    const wanted = { lines: [{ file: "cart.ts", line: 503, endLine: 503 }], names: ["unrelated"] };
    const within = (tokens: number, explore = true) => {
      const request = { config: { settings: { explore, impact: true } } } as ReviewRequest;
      return definitionsFor({ source, request }, { ...wanted, tokens });
    };
    expect(await within(1000)).toMatch(/masked secret.*0\.19.*function unrelated/s);
    expect(await within(30)).toMatch(/^Related: rates\.ts \(defines unrelated\)/);
    expect(await within(1000, false)).toBe("");
  });
});

test("long guidelines lose their set-up, and keep every rule", () => {
  const rules = `## Style\n${"Name things well. ".repeat(250)}\n## Commands\nNever run migrations by hand.`;
  expect(withoutSetup(`## Quick start\n\`\`\`sh\n# install\nnpm ci\n\`\`\`\n${rules}`)).toBe(rules);
});

test("a squashed log loses its repeats and trailers", () => {
  const log = "Fix the cart (#7)\n\n* Fix the cart\n\n* Round down\n\nSigned-off-by: A <a@example.com>";
  expect(withoutRepeats(log)).toBe("Fix the cart (#7)\n\n* Round down");
});
