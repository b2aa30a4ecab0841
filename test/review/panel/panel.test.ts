import { describe, expect, test } from "vitest";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { type Call, finds, reply, sendJson, verdicts } from "../../support/scripted-model.ts";

const [ONE, TWO] = ["openai-compatible:one", "openai-compatible:two"];
const PANEL = { env: { QUORUM_REVIEWERS: `${ONE},${TWO}` } };
const CLAIM = {
  file: "mean.ts",
  quote: "return sum / items.length;",
  title: "Division by zero on an empty list",
  severity: "critical",
};

async function withMean(script: (call: Call) => object | string | undefined) {
  const fixture = await sandboxWithModel({}, script);
  fixture.box.write({ "mean.ts": "function mean(items) {\n  assertFilled(items);\n  return sum / items.length;\n}\n" });
  return fixture;
}

/** Reviewer one makes the claim, and the checker answers so. */
const checkedAs = (verdict: object) => (call: Call) => {
  if (call.stage === "cross-check") return verdicts(call.text, verdict);
  return call.model === "one" ? reply(CLAIM) : undefined;
};

const stages = (model) => model.calls.map((call) => `${call.stage} ${call.model}`).sort();

test("many lone findings are cross-checked in one round of calls", async () => {
  const lines = Array.from({ length: 50 }, (_, index) => `step${index}(input${index});`);
  const claims = lines.map((quote, index) => ({ file: `step${index}.txt`, quote, title: `Fault ${index}` }));
  const { box, model } = await sandboxWithModel({}, ({ stage }) => (stage === "review" ? reply(...claims) : undefined));
  box.write(Object.fromEntries(claims.map(({ file, quote }) => [file, `${quote}\n`])));
  const { report } = await box.report(["--concurrency", "2"]);
  expect(report.findings.map((finding) => finding.crossCheck)).toEqual(Array(50).fill("confirmed"));
  expect(stages(model)).toEqual(["cross-check one", "cross-check one", "review one"]);
});

describe("the panel", () => {
  test("reviewers run together, and agreement needs no cross-check", async () => {
    const waiting = [];
    const { box, model } = await withMean(() => undefined);
    // Neither answers until both have been asked.
    model.script = () =>
      new Promise((answer) => {
        if (waiting.push(answer) === 2) for (const release of waiting) release(reply(CLAIM));
      });
    const { report, code } = await box.report([], PANEL);
    expect([code, report.findings]).toMatchObject([
      1,
      [{ support: "agreed", sources: [{ reviewer: ONE }, { reviewer: TWO }] }],
    ]);
    expect(stages(model)).toEqual(["review one", "review two"]);
  });

  test("a failed reviewer is a warning beside a working one, and exit 3 alone", async () => {
    const { box } = await withMean((call) => (call.model === "one" ? "Looks good to me!" : undefined));
    expect(await box.report([], PANEL)).toMatchObject({
      code: 0,
      report: { status: "reviewed", reviewers: [{ status: "failed" }, { status: "ok" }] },
    });
    expect(await box.report()).toMatchObject({
      code: 3,
      report: { status: "failed", coverage: { reviewed: [], notReviewed: [{ file: "mean.ts" }] } },
    });
  });

  test("a failed reviewer's missing vote drops no finding", async () => {
    const { box } = await withMean((call) => (call.model === "one" ? reply(CLAIM) : ""));
    const { report, code } = await box.report(["--min-votes", "2"], PANEL);
    expect([code, report.notices]).toEqual([1, [expect.stringContaining("Too few reviewers answered")]]);
  });

  test("nor does the vote of a reviewer that is not seated", async () => {
    const { box } = await withMean(checkedAs({ verdict: "confirmed" }));
    const { report, code } = await box.report(["--min-votes", "2"]);
    expect([code, report.notices]).toEqual([1, [expect.stringContaining("Too few reviewers answered")]]);
  });

  test("named lenses are separate passes, and still one vote", async () => {
    const { box, model } = await withMean(() => reply(CLAIM));
    const { report } = await box.report(["--lens", "code", "--lens", "security", "--no-cross-check"]);
    expect(model.calls.map((call) => call.text.match(/^\w+(?=\. Flag)/gm)).sort()).toEqual([["Code"], ["Security"]]);
    expect(report.findings).toMatchObject([{ support: "single", sources: [{ lens: "code" }, { lens: "security" }] }]);
  });

  test("a lens that failed leaves the review partial", async () => {
    const { box } = await withMean((call) => (call.text.includes("Security. Flag") ? "" : undefined));
    const { report } = await box.report(["--lens", "code,security"]);
    expect([report.status, report.coverage.notReviewed[0].reason]).toEqual([
      "partial",
      expect.stringContaining("lens security"),
    ]);
  });

  test("a batch that is too long is split and sent again", async () => {
    const tooLong = sendJson(400, {
      error: { code: "context_length_exceeded", message: "This model's maximum context length is 8192 tokens." },
    });
    const { box } = await withMean((call) => (call.text.match(/^File: /gm).length > 1 ? tooLong : undefined));
    box.write({ "b.ts": "b();\n", "c.ts": "c();\n" });
    expect((await box.report()).report).toMatchObject({
      status: "reviewed",
      reviewers: [{ status: "ok", reason: null }],
    });
  });
});

describe("the cross-check", () => {
  test("another reviewer confirms, and is not told who made the claim", async () => {
    const { box, model } = await withMean(checkedAs({ verdict: "confirmed" }));
    expect((await box.report(["--min-votes", "2"], PANEL)).report.findings).toMatchObject([
      { support: "verified", confirmedBy: TWO },
    ]);
    expect(stages(model)).toEqual(["cross-check two", "review one", "review two"]);
    expect(model.calls[2].text).toContain("2+   assertFilled(items);");
    expect(model.calls[2].text).not.toContain("openai-compatible");
  });

  test("a reviewer that confirms itself leaves the finding single", async () => {
    const { box } = await withMean(checkedAs({ verdict: "confirmed" }));
    expect((await box.report()).report.findings).toMatchObject([
      { support: "single", confirmedBy: null, crossCheck: "confirmed" },
    ]);
  });

  test("a refutation with a real line drops the finding", async () => {
    const { box } = await withMean(checkedAs({ verdict: "refuted", quote: "assertFilled(items);" }));
    expect(await box.report([], PANEL)).toMatchObject({
      code: 0,
      report: { findings: [], dropped: [{ reviewer: ONE, reason: expect.stringContaining(`refuted by ${TWO}`) }] },
    });
  });

  test.each([
    [
      { verdict: "refuted", quote: "if (!items.length) return 0;" },
      { severity: "critical", crossCheck: "failed" },
    ],
    [
      { verdict: "refuted", quote: "items" },
      { severity: "critical", crossCheck: "failed" },
    ],
    [
      { verdict: "preexisting", quote: CLAIM.quote },
      { severity: "critical", crossCheck: "failed" },
    ],
    [
      { verdict: "refuted", quote: "}" },
      { severity: "critical", crossCheck: "failed" },
    ],
    [
      { verdict: "harmless", quote: null },
      { severity: "critical", crossCheck: "failed" },
    ],
    [{ verdict: "gibberish" }, { severity: "critical", crossCheck: "failed" }],
    [{ verdict: "unsure" }, { severity: "critical", crossCheck: "unsure" }],
    [
      { verdict: "Harmless", quote: "assertFilled(items);" },
      { severity: "info", originalSeverity: "critical" },
    ],
  ])("the verdict %j keeps it", async (verdict, finding) => {
    const { box } = await withMean(checkedAs(verdict));
    expect((await box.report([], PANEL)).report).toMatchObject({
      status: "reviewed",
      findings: [{ support: "single", ...finding }],
    });
  });

  test("no call is made for a note, or when it cannot change the result", async () => {
    const { box, model } = await withMean(() => reply({ ...CLAIM, severity: "info" }));
    await box.quorum();
    expect(stages(model)).toEqual(["review one"]);
    model.script = (call) => (call.model === "one" ? reply(CLAIM) : undefined);
    await box.quorum(["--no-cache", "--min-votes", "3", "-r", ONE, "-r", TWO, "-r", "openai-compatible:three"]);
    expect(stages(model)).toEqual(["review one", "review one", "review three", "review two"]);
  });
});

describe("callers", () => {
  const price = (unit: string, more = "") => `export function price(item${more}) {\n  return item.${unit};\n}\n`;
  const BROKEN = { file: "cart.ts", quote: "price(item) * 100", title: "Cents are multiplied again" };
  const cart = `import { price } from "./price";\n${"// near\n".repeat(9)}charge(price(item) * 100);\n${"\n".repeat(12)}farAway();\n`;
  const MANY = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`cart${index}.ts`, cart]));

  test("are read beside the change, and can have findings", async () => {
    const { box, model } = await sandboxWithModel({ "price.ts": price("dollars"), "cart.ts": cart }, finds(BROKEN));
    box.write({ "price.ts": price("cents") });
    const { report } = await box.report(["--no-explore", "--no-cross-check"]);
    expect(report).toMatchObject({ status: "reviewed", findings: [{ file: "cart.ts", line: 11 }] });
    expect(stages(model)).toEqual(["review one"]);
    expect(model.calls[0].text).toMatch(/- {3}return item.dollars;\n2\+ {3}return item.cents;.*11\| charge/s);
    expect(model.calls.filter((call) => call.body.tools || call.text.includes("farAway"))).toEqual([]);
  });

  test.each([["--exclude=cart.ts"], ["--no-impact"]])("are not sent with %s", async (flag) => {
    const { box, model } = await sandboxWithModel({ "price.ts": price("dollars"), "cart.ts": cart });
    box.write({ "price.ts": price("cents") });
    await box.quorum([flag]);
    expect(model.calls.map(({ text }) => text.includes("charge("))).toEqual([false]);
  });

  test("of a new body get no call of their own, however many they are", async () => {
    const { box, model } = await sandboxWithModel({ "price.ts": price("dollars"), ...MANY });
    box.write({ "price.ts": price("cents") });
    await box.quorum();
    expect(stages(model)).toEqual(["review one"]);
  });

  test("of a new signature get one if they do not fit; if it fails, the review is partial", async () => {
    const { box, model } = await sandboxWithModel({ "price.ts": price("dollars"), ...MANY });
    box.write({ "price.ts": price("cents", ", rate = 1") });
    expect((await box.report()).report.notices.join()).toMatch(/a sample: 36 of 60 calls/);
    expect(stages(model).sort()).toEqual(["callers one", "review one"]);
    model.script = ({ stage }) => (stage === "callers" ? "" : undefined);
    expect((await box.report(["--no-cache"])).report.status).toBe("partial");
  });
});
