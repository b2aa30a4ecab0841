import { expect, test } from "vitest";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { reply } from "../../support/scripted-model.ts";

const BEFORE = { "src/limits.conf": "retries 0\n", "src/private.conf": "kept back\n" };
const AFTER = {
  "src/a.js": "const wait = total / retries;\n",
  "src/b.js": "sleep(wait);\n",
  "src/c.js": "log(wait.toFixed(0));\n",
};
const DIVIDES = { file: "src/a.js", quote: "const wait = total / retries;", title: "Divides by zero" };
const HANGS = { file: "src/b.js", quote: "sleep(wait);", title: "Sleeps for ever" };

async function reviewed(claims, verdicts) {
  const { box, model } = await sandboxWithModel(BEFORE, ({ stage }) =>
    stage === "cross-check"
      ? { verdicts, pairs: [] }
      : reply(...claims.map((claim) => ({ severity: "warning", ...claim }))),
  );
  box.write(AFTER);
  const { report } = await box.report(["--exclude", "private.conf"]);
  return { findings: report.findings, checks: model.calls.filter(({ stage }) => stage === "cross-check") };
}

test("the checker gets the code that a claim cites, unless it is excluded or outside the tree", async () => {
  const description = "See limits.conf:1, src/private.conf:1, src/../../../etc/os.conf:1 and src/gone.js:99999.";
  const { checks, findings } = await reviewed([{ ...DIVIDES, description }], [{ claim: 1, verdict: "confirmed" }]);
  expect(checks[0].text).toContain("1| retries 0");
  expect(checks[0].text).not.toContain("kept back");
  expect(findings).toMatchObject([{ crossCheck: "confirmed" }]);
});

test("it sees the claims together, joins those with one root cause, and ranks them", async () => {
  const verdicts = [
    { claim: 1, verdict: "confirmed", severity: "critical" },
    { claim: 2, verdict: "confirmed", sameAs: 1 },
  ];
  const { checks, findings } = await reviewed([DIVIDES, HANGS], verdicts);
  expect(checks).toHaveLength(1);
  expect(findings).toMatchObject([{ file: "src/a.js", severity: "critical", alsoAt: [{ file: "src/b.js", line: 1 }] }]);
});

test("a chain of claims with one root cause is one finding, confirmed if any of them is", async () => {
  const third = { file: "src/c.js", quote: "log(wait.toFixed(0));", title: "Prints Infinity to the user" };
  const verdicts = [
    { claim: 1, verdict: "unsure" },
    { claim: 2, verdict: "confirmed", sameAs: 1 },
    { claim: 3, verdict: "confirmed", sameAs: 2 },
  ];
  const { findings } = await reviewed([DIVIDES, HANGS, third], verdicts);
  expect(findings).toMatchObject([
    { file: "src/a.js", crossCheck: "confirmed", alsoAt: [{ file: "src/b.js" }, { file: "src/c.js" }] },
  ]);
});

test("it lowers nothing without a line that exists, and two claims that name each other stay one finding", async () => {
  const verdicts = [
    { claim: 1, verdict: "harmless", file: "src/a.js", quote: "if (retries === 0) return;", sameAs: 2 },
    { claim: 2, verdict: "confirmed", sameAs: 1 },
  ];
  expect((await reviewed([DIVIDES, HANGS], verdicts)).findings).toMatchObject([{ severity: "warning" }]);
});
