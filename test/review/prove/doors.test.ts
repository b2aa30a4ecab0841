import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { shopOn } from "../../flows/pull-request/shop.ts";
import * as shop from "../../flows/push/shop.ts";
import { HOSTS } from "../../support/hosts.ts";
import { finds, type Script, verdicts } from "../../support/scripted-model.ts";
import { ASSERTION, BUG, cart, isProof, isProofCheck, loop, openProject, proofOf } from "./project.ts";
import { addSandbox, BWRAP } from "./tools.ts";

describe.skipIf(!BWRAP)("quorum prove", () => {
  test("proves the last review, shows the proof, and fix --with-test adds a test that passes", async () => {
    const { box, state, asked } = await openProject({ finding: { ...BUG, fix: null } });
    const edits = [{ file: "cart.js", quote: "  let sum = 0;", fix: "  let sum = prices[0] ?? 0;" }];
    state.test = proofOf(ASSERTION, { edits });
    const [{ id }] = (await box.report()).report.findings;
    expect((await box.quorum(["fix", "--with-test"])).stdout).toContain("no tested fix");
    box.write({ "cart.js": `// Totals.\n${cart(1)}` });

    const { code, stdout } = await box.quorum(["prove"]);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(
        /Tested fix.*cart\.js:3[\s\S]*\$ node --test test\/total\.test\.js[\s\S]*2 == 3[\s\S]*Reproduced 1 of 1/,
      ),
    ]);
    expect((await box.quorum(["show", id])).stdout).toContain(ASSERTION);
    await box.quorum(["prove"]);
    expect(asked()).toHaveLength(1);

    box.write({ "test/total.test.js": "// Mine.\n" });
    expect((await box.quorum(["fix", "--with-test"])).stdout).toMatch(/Not applied[\s\S]*in\s+the\s+way/);
    expect(box.read("cart.js")).toBe(`// Totals.\n${cart(1)}`);
    box.write({ "test/total.test.js": null });
    expect((await box.quorum(["fix", "--with-test"])).code).toBe(0);
    expect((await box.run(process.execPath, ["test/total.test.js"])).code).toBe(0);
    await box.quorum(["fix", "--undo"]);
    expect([box.read("cart.js"), existsSync(join(box.root, "test/total.test.js"))]).toEqual([
      `// Totals.\n${cart(1)}`,
      false,
    ]);
  });

  test("tests the commit that was reviewed, whatever the work tree holds, but not uncommitted code that is gone", async () => {
    const { box } = await openProject();
    await box.quorum();
    box.write({ "cart.js": cart(2) });
    expect((await box.report(["prove"])).report.findings[0].proof).toMatchObject({
      status: "not-run",
      reason: expect.stringContaining("has changed"),
    });

    box.commit({ "cart.js": cart(1) });
    await box.quorum(["--commit", "HEAD"]);
    box.commit({ "cart.js": cart(0) });
    const { stdout } = await box.quorum(["prove", "--format", "markdown"]);
    expect(stdout).toMatch(/\*\*Proof:\*\* reproduced[\s\S]*2 == 3[\s\S]*<details><summary>The test/);
    expect(stdout).toContain(`+${loop(0)}`);
  });

  test("the next review remembers a proof, and knows its tested fix though that is in another file", async () => {
    const [quote, fix] = ["exports.first = 1;", "exports.first = 0;"];
    const code = cart(1).replace("i = 1", 'i = require("./start.js").first');
    const finding = { ...BUG, quote: code.split("\n")[2], fix: null };
    const { box, model, state } = await openProject({ after: { "cart.js": code, "start.js": `${quote}\n` }, finding });
    state.test = proofOf(ASSERTION, { edits: [{ file: "start.js", quote, fix }] });
    state.check = (call) =>
      isProofCheck(call) ? undefined : verdicts(call.text, { verdict: "harmless", file: "start.js", quote });
    expect((await box.report()).report.findings).toMatchObject([{ severity: "info" }]);
    await box.quorum(["prove"]);
    expect((await box.report()).report.findings).toMatchObject([
      { severity: "warning", proof: { status: "reproduced" } },
    ]);

    await box.quorum(["fix", "--with-test"]);
    model.script = () => undefined;
    expect((await box.report()).report.findings).toEqual([]);
    await box.quorum(["fix", "--undo"]);
    expect((await box.report()).report.findings).toMatchObject([{ title: BUG.title }]);
  });

  test("an open finding that no reviewer repeats says why it has no proof", async () => {
    const { box, model, prove } = await openProject();
    await box.quorum();
    model.script = () => undefined;
    expect((await prove()).proof).toMatchObject({ status: "not-run", reason: expect.stringContaining("quorum prove") });
  });

  test("the formats for other programs hold the test, folded", async () => {
    const { box } = await openProject();
    const inFormat = async (format: string) => JSON.parse((await box.quorum(["--prove", "--format", format])).stdout);
    const [rdjson, sarif] = await Promise.all(["rdjson", "sarif"].map(inFormat));
    for (const message of [rdjson.diagnostics[0].message, sarif.runs[0].results[0].message.markdown])
      expect(message).toMatch(/\$ node --test.*2 == 3.*<details>.*assert\.equal\(total.*<\/details>/s);
  });
});

describe.skipIf(!BWRAP)("prove in a job", () => {
  const script: Script = (call) => (isProof(call) ? proofOf() : finds(BUG)(call));

  test.each([false, true])("a pull request shows the proof, unless it is from a fork (%s)", async (isFromFork) => {
    const [base, head] = [{ "cart.js": cart(0) }, { "cart.js": cart(1) }];
    const { box, model, pull } = await shopOn(HOSTS[0], { base, head, script, isFromFork });
    addSandbox(box);
    box.env.QUORUM_PROVE = "true";
    await pull.run();
    expect(model.calls.some(isProof)).toBe(!isFromFork);
    expect(pull.threads()[0].body).toMatch(
      isFromFork ? /not run\. A fork's code/ : /2 == 3.*<details>.*adds every price/s,
    );
  });

  test("a draft fix after a push carries its test", async () => {
    const { box, github, push, commitBug, fixBranches } = await shop.openShop(script);
    addSandbox(box);
    commitBug();
    await push({ prove: true });
    expect(github.git("diff", "--name-only", "main", fixBranches()[0])).toBe("cart.js\ntest/total.test.js");
    expect(github.pulls[0].body).toContain("fails without the patch");
  });

  test("a fix that fails the test of its finding is no draft", async () => {
    const { box, github, tracker, push, commitBug } = await shop.openShop((call) =>
      isProof(call) ? proofOf() : finds({ ...BUG, fix: loop(2) })(call),
    );
    addSandbox(box);
    commitBug();
    await push({ prove: true });
    expect([github.pulls, tracker.issues[0].body]).toEqual([[], expect.stringContaining("passes before it")]);
  });
});
