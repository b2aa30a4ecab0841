import { expect, test } from "vitest";
import { decodeText, shorten, sliceText } from "../../src/base/text/text.ts";
import { SECRET } from "../flows/gate/agent.ts";
import { sandboxWithModel } from "../support/fixtures.ts";
import { completion, finds } from "../support/scripted-model.ts";

const little = (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const big = (text: string) => little(text).swap16();
// In UTF-16 the letter U+0A0A is two bytes that git would take for line breaks.
const script = (path: string) => `# Größe \u0a0a 😀\n$a = 1\n$b = 2\nRemove-Item ${path}\n`;

test.each([little, big])("UTF-16 source is compared, quoted and checked by its own lines", async (wide) => {
  const bug = { title: "Deletes the drive", description: "Everything goes.", file: "a.ps1", quote: "Remove-Item C:\\" };
  const { box, model } = await sandboxWithModel({ "a.ps1": wide(script("tmp")), "same.ps1": script("x") }, finds(bug));
  box.write({ "a.ps1": wide(script("C:\\")), "same.ps1": wide(script("x")), "key.ps1": wide(`# key\n${SECRET}`) });
  const { report } = await box.report();
  expect([report.status, report.changedLines]).toEqual(["reviewed", 4]);
  expect(report.findings.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(["a.ps1:4", "key.ps1:2"]);
  expect(report.coverage.notReviewed).toMatchObject([
    { file: "same.ps1", reason: expect.stringContaining("encoding") },
  ]);
  expect(model.calls[0].text).toContain("1| # Größe \u0a0a 😀\n2| $a = 1\n3| $b = 2\n- Remove-Item tmp\n4+ Remove");
});

test("settings, .env, a prompt file and REVIEW.md may be UTF-16", async () => {
  const { box, model } = await sandboxWithModel({
    ".gitignore": ".env\n",
    ".quorum.yml": little("exclude: [private.txt]\nprompt-file: ask.md\n"),
    "ask.md": big("Mind the rounding.\n"),
    "REVIEW.md": little("Prices are in cents.\n"),
  });
  box.write({ ".env": little("QUORUM_PROMPT=Mind the taxes.\n"), "a.ts": "a();\n", "private.txt": "hush\n" });
  expect((await box.report()).report.coverage.reviewed).toEqual(["a.ts"]);
  for (const text of ["Mind the rounding.", "Prices are in cents.", "Mind the taxes."])
    expect(model.calls[0].text).toContain(text);
});

test.each([little, big])("the call graph and the search tool see into UTF-16 files", async (wide) => {
  const search = { id: "1", type: "function", function: { name: "search", arguments: '{"text":"price("}' } };
  const { box, model } = await sandboxWithModel(
    { "price.py": "def price(net):\n    return net\n", "cart.py": wide("from price import price\n\nprice(1)\n") },
    ({ stage, body }) =>
      stage === "review" && body.messages.at(-1).role !== "tool"
        ? completion({ content: null, tool_calls: [search] }, "tool_calls")
        : undefined,
  );
  box.write({ "price.py": "def price(net, tax):\n    return net + tax\n" });
  const { report } = await box.report();
  expect(report.findings).toMatchObject([{ file: "cart.py", line: 3, category: "broken-caller" }]);
  expect(model.calls.map(({ text }) => text).join()).toContain("cart.py:3: price(1)");
});

test("no cut halves a character", () => {
  const text = "a😀😀b𝒳é😀";
  for (let at = 1; at <= text.length; at++) {
    for (const cut of [shorten(text, at), sliceText(text, at), sliceText(text, -at), sliceText(text, 0, at)])
      expect(decodeText(Buffer.from(cut))).toBe(cut);
    expect(shorten(text, at).length).toBeLessThanOrEqual(at);
  }
});

test("half an emoji from one model does not reach another", async () => {
  const claim = { title: "Wrong \ud83d", description: "It keeps \\ud83d as written.", file: "a.ts", quote: "a();" };
  const { box, model } = await sandboxWithModel({}, (call) => (call.model === "one" ? finds(claim)(call) : undefined));
  box.write({ "a.ts": "a();\n" });
  await box.report([], { env: { QUORUM_REVIEWERS: "openai-compatible:one,openai-compatible:two" } });
  const { text } = model.calls.find(({ stage }) => stage === "cross-check");
  expect(text).toContain("Wrong \ufffd");
  expect(text).toContain("It keeps \\ud83d as written.");
});
