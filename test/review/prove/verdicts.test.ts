import { describe, expect, test } from "vitest";
import { sendJson, verdicts } from "../../support/scripted-model.ts";
import { ASSERTION, BUG, cart, isProofCheck, loop, nodeTest, openProject, proofOf } from "./project.ts";
import { BWRAP } from "./tools.ts";

const SOURCE = 'const text = String(fs["read" + "FileSync"](require.resolve("../cart")));';
const DECLINED = { file: null, content: null, reason: "Gave up." };

const scriptOf = (body: string) => proofOf("", { content: `const { total } = require("../cart.js");\n${body}\n` });

describe.skipIf(!BWRAP)("a wrong guess is never reproduced", () => {
  test.each([
    ["passes on the change", proofOf("assert.equal(total([0, 2]), 2);"), /passes on the change/],
    ["fails everywhere", proofOf("assert.equal(total([1, 2]), 4);"), /no control/],
    ["does not parse", proofOf("assert.equal(;"), /did not load/],
    ["fails on an import", proofOf('if (total([1]) === 0) require("./absent.js");'), /on an import/],
    ["imports a file that does not parse", proofOf('if (total([1]) === 0) require("../notes.js");'), /on an import/],
    [
      "is a script that crashes as it loads",
      scriptOf('if (total([1]) === 0) require("../throws.js");'),
      /did not load/,
    ],
    [
      "is a script that its fix cuts short",
      { ...scriptOf("if (total([1]) !== 5) process.exit(1);"), fix: "  process.exit(0);" },
      /no control.*ends the process/s,
    ],
    ["skips itself on the control", proofOf(`if (total([1]) === 1) return t.skip(); ${ASSERTION}`), /no control/],
    ["exits early on the control", proofOf(`if (total([1]) === 1) process.reallyExit(0); ${ASSERTION}`), /no control/],
    [
      "plainly reads the source",
      proofOf('assert.match(fs.readFileSync("cart.js", "utf8"), /i = 0/);'),
      /source's text/,
    ],
    ["reads a function's text", proofOf("assert.match(total.toString(), /i = 0/);"), /source's text/],
    ["looks for the fix's text", proofOf(`${SOURCE} assert.ok(text.includes("i = 0"));`), /changed between runs/],
    ["looks for the fault's text", proofOf(`${SOURCE} assert.ok(!text.includes("i = 1"));`), /changed between runs/],
    ["looks which files exist", proofOf('assert.ok(!fs.existsSync("added.js"));'), /changed between runs/],
    ["rewrites the source as it runs", proofOf(`fs.appendFileSync("cart.js", " "); ${ASSERTION}`), /changed cart\.js/],
    ["takes the source's place", proofOf(ASSERTION, { file: "cart.js" }), /taken or excluded/],
    ["takes another test's place", proofOf(ASSERTION, { file: "test/cart.test.js" }), /taken or excluded/],
    ["lies outside", proofOf(ASSERTION, { file: "../total.test.js" }), /not a plain one/],
    [
      "is judged by its own command",
      proofOf("", { command: ["sh", "-c", "grep -q 'i = 0' cart.js"] }),
      /passes on the change/,
    ],
  ])("a test that %s", async (_, reply, reason) => {
    const { state, prove, asked } = await openProject({
      after: { "cart.js": cart(1), "added.js": "exports.a = 1;\n", "notes.js": "a b\n", "throws.js": "null.a;\n" },
    });
    state.test = () => (asked().length === 1 ? reply : DECLINED);
    expect(await prove()).toMatchObject({ title: BUG.title, severity: "warning", proof: { status: "not-reproduced" } });
    expect(asked()[1].text.split("## Why try 1 proved nothing")[1]).toMatch(reason);
  });

  test("a fix that bends new code to the claim breaks the author's test, and the code before it is no control", async () => {
    const { state, prove, asked } = await openProject({
      before: { "README.md": "A shop.\n" },
      after: {
        "cart.js": cart(1),
        "test/cart.test.js": nodeTest("assert.equal(total([99, 2]), 2, 'the first is a header');"),
      },
    });
    expect((await prove()).proof).toMatchObject({ status: "not-reproduced", edits: [] });
    expect(asked()).toHaveLength(3);
    expect(asked()[1].text).toMatch(
      /breaks a test of the project[\s\S]*the first is a header[\s\S]*Before the change[\s\S]*Cannot find module/,
    );

    const edits = [
      {
        file: "test/cart.test.js",
        quote: "  assert.equal(total([99, 2]), 2, 'the first is a header');",
        fix: "  total([]);",
      },
    ];
    state.test = () => (asked().length === 4 ? proofOf(ASSERTION, { fix: loop(0), edits }) : DECLINED);
    expect((await prove()).proof.status).toBe("not-reproduced");
    expect(asked()[4].text).toContain("no source file that a fix may edit");
  });

  test.each([
    ["refutes it", "refuted", undefined, /shows no defect: Traced it/],
    ["is unsure, and only its own fix makes it pass", "unsure", { "README.md": "A shop.\n" }, /own fix.*unsure/],
  ])("a test stays unproven if the second look %s", async (_, verdict, before, reason) => {
    const { state, prove, asked } = await openProject({ before });
    state.check = (call) => (isProofCheck(call) ? verdicts(call.text, { verdict }) : undefined);
    expect((await prove()).proof).toMatchObject({
      status: "not-reproduced",
      reason: expect.stringMatching(reason),
      edits: [],
    });
    expect(asked()).toHaveLength(1);
  });
});

describe.skipIf(!BWRAP)("a true finding", () => {
  test("is reproduced at the second try, counts as confirmed, and gets its severity back", async () => {
    const { state, prove, asked } = await openProject();
    state.check = (call) =>
      isProofCheck(call) ? undefined : verdicts(call.text, { verdict: "harmless", file: "cart.js", quote: loop(1) });
    state.test = () => proofOf(asked().length === 1 ? "assert.equal(totl([1]), 1);" : ASSERTION);
    const finding = await prove();
    expect(finding).toMatchObject({ severity: "warning", originalSeverity: null, support: "verified", fix: loop(0) });
    expect(finding.description).not.toContain("harmless");
    expect(finding.proof).toMatchObject({
      ...proofOf(),
      status: "reproduced",
      neighbours: 1,
      output: expect.stringContaining("2 == 3"),
    });
    expect(asked()[0].text).toMatch(/node --test test\/cart\.test\.js[\s\S]*total\(\[\]\), 0/);
    expect(asked()[1].text).toContain("totl is not defined");
  });

  test.each([
    ["fails", () => sendJson(400, { error: { message: "No." } })],
    ["gives no verdict", () => ({ verdicts: [] })],
    ["is unsure of a test that passes before the change", (text: string) => verdicts(text, { verdict: "unsure" })],
  ])("is reproduced by its runs alone if the second look %s", async (_, answer) => {
    const { box, state } = await openProject();
    state.check = (call) => (isProofCheck(call) ? answer(call.text) : verdicts(call.text, { verdict: "unsure" }));
    const { code, report } = await box.report(["--prove"]);
    const [finding] = report.findings;
    expect([code, report.status, finding.proof.status, finding.crossCheck]).toEqual([
      0,
      "reviewed",
      "reproduced",
      null,
    ]);
    expect((await box.quorum(["show", finding.id])).stdout).toMatch(/Tested fix.*was\s+not\s+cross-checked/s);
  });

  test.each(["if (total([1]) !== 1) process.exit(1);", 'if (total([1]) !== 1) throw new Error("Too low.");'])(
    "is reproduced by the plain script `%s`",
    async (body) => {
      const { state, prove } = await openProject();
      state.test = scriptOf(body);
      expect((await prove()).proof).toMatchObject({ status: "reproduced", reason: null });
    },
  );

  test("with a wrong fix is reproduced by the code before the change, and the fix is not called tested", async () => {
    const { box } = await openProject({ finding: { ...BUG, fix: loop(2) } });
    const { stdout } = await box.quorum(["--prove"]);
    expect(stdout).toMatch(/passes before it\.\s+No\s+fix\s+was\s+shown/);
    expect(stdout).not.toContain("Tested fix");
  });
});
