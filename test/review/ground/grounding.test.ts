import fc from "fast-check";
import { expect, test } from "vitest";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { finds, reply, verdicts } from "../../support/scripted-model.ts";

const CODE = `export function pay(user, amount) {
  if (amount > user.balance) {
    log("refused");
  }
  user.balance -= amount;
  log("refused");
  return user.balance / 0;
}
`;

/** Reviews one claim for each model, so that nothing merges, and returns what became of it. */
async function outcomeOf(claim: object) {
  const { box, model } = await sandboxWithModel({
    "lib/other.ts": "untouched();\n",
    "yarn.lock": "# yarn lockfile v1\n",
  });
  box.write({ "src/pay.ts": CODE });
  model.script = () =>
    JSON.stringify(reply({ file: "src/pay.ts", title: "Wrong", ...claim })).replace(
      "ROOT",
      box.root.replaceAll("\\", "/"),
    );
  const { report } = await box.report(["--no-cross-check", "--no-impact"]);
  return report.findings[0] ?? report.dropped[0];
}

const DEBIT = "user.balance -= amount;";

test.each([
  ["a wrong line", { line: 90, quote: DEBIT }, { line: 5, endLine: null, quote: `  ${DEBIT}` }],
  ["a diff's path", { file: "b/src/pay.ts", quote: DEBIT }, { file: "src/pay.ts", line: 5 }],
  ["an absolute path", { file: "ROOT/src/pay.ts", quote: DEBIT }, { file: "src/pay.ts", line: 5 }],
  ["a bare name with a line", { file: "./pay.ts:5", quote: DEBIT }, { file: "src/pay.ts", line: 5 }],
  ["no file", { file: null, quote: DEBIT }, { file: "src/pay.ts", line: 5 }],
  ["numbers and marks", { quote: `4+   }\n5+   ${DEBIT}` }, { line: 4, endLine: 5 }],
  ["a plus", { quote: `+  ${DEBIT}` }, { line: 5 }],
  ["a fence", { quote: `\`\`\`ts\n${DEBIT}\n\`\`\`` }, { line: 5 }],
  ["other wrapping", { quote: 'if (amount>user.balance) { log("refused"); }' }, { line: 2, endLine: 4 }],
  ["a repeated line", { line: 7, quote: 'log("refused");' }, { line: 6 }],
  [
    "lines left out",
    { quote: `if (amount > user.balance) {\n...\n${DEBIT}`, fix: "x" },
    { line: 2, endLine: 5, fix: null },
  ],
  [
    "a fix that rewrites more than its quote",
    { quote: "balance / 0;", fix: "return account.balance;" },
    { line: 7, fix: null },
  ],
  ["a fix at a depth of its own", { quote: DEBIT, fix: " user.debit(amount)" }, { line: 5, fix: null }],
  ["no quote", { line: 7, fix: "x" }, { line: 7, quote: "  return user.balance / 0;", fix: null }],
  [
    "a good case at its end",
    { quote: DEBIT, description: "Two calls overdraw. With one call, it is fine." },
    { line: 5 },
  ],
  ["the middle of a line left out", { quote: "if (amount > ...) {", fix: "x" }, { line: 2, fix: null }],
  [
    "a block folded into a line",
    { quote: "if (amount > user.balance) { … } user.balance -= amount;" },
    { line: 2, endLine: 5 },
  ],
  ["an arrow behind it", { quote: `${DEBIT} // <-- here` }, { line: 5 }],
  ["remarks on two lines", { quote: `${DEBIT}  # no lock\nlog("refused"); /* wrong */` }, { line: 5, endLine: 6 }],
  ["a misspelt file", { file: "src/payment.ts", quote: DEBIT }, { file: "src/pay.ts", line: 5 }],
  ["another file's name", { file: "lib/other.ts", quote: DEBIT }, { file: "src/pay.ts", line: 5 }],
  ["an untouched file's bare name", { file: "other.ts", quote: "untouched()" }, { file: "lib/other.ts", line: 1 }],
  ["an untouched file", { file: "lib/other.ts", quote: "untouched()" }, { file: "lib/other.ts", line: 1 }],
  ["advice that ends well", { quote: DEBIT, description: "It races. Take the lock so it is safe." }, { line: 5 }],
  [
    "a doubt that is no retraction",
    { quote: DEBIT, description: "This is fine until two calls overlap." },
    { line: 5, support: "single" },
  ],
])("a claim with %s is grounded", async (_, claim, finding) => {
  expect(await outcomeOf(claim)).toMatchObject({ ...finding, unmatched: false });
});

test.each([[{ file: "src/ghost.ts", line: 1, quote: "haunt(house);" }], [{ file: "../../etc/passwd", line: 1 }]])(
  "the claim %j is dropped with the reason",
  async (claim) => {
    expect((await outcomeOf(claim)).reason).toMatch(/file does not exist/);
  },
);

test.each([
  [
    { line: 1, quote: "user.balance = user.balance - amount", fix: "debit();" },
    { line: 5, quote: `  ${DEBIT}` },
  ],
  [{ line: 3, quote: "(there is no return here)" }, { line: 3 }],
  [{ line: 99 }, { line: 1 }],
  [{ file: null }, { file: "src/pay.ts", line: 1 }],
  [
    { file: "yarn.lock", line: 1, quote: "# yarn lockfile v1" },
    { file: "yarn.lock", line: null, quote: null },
  ],
])("the claim %j is kept as unmatched, on the likeliest line and without a fix", async (claim, place) => {
  expect(await outcomeOf(claim)).toMatchObject({ ...place, unmatched: true, fix: null });
});

test.each([
  ["cannot be matched", { quote: "wallet.take(sum)", line: 5 }],
  ["seems taken back", { quote: DEBIT, description: "It might go negative. On a closer look, this is actually fine." }],
])("even a minor claim that %s goes to the cross-check, and only a real line drops it", async (_, claim) => {
  const { box, model } = await sandboxWithModel({});
  box.write({ "pay.ts": CODE });
  const reportAfter = async (verdict: object) => {
    box.forgetFindings();
    model.script = ({ stage, text }) =>
      stage === "review"
        ? reply({ file: "pay.ts", title: "Overdraws", severity: "info", ...claim })
        : verdicts(text, verdict);
    return (await box.report(["--no-cache", "--no-impact"])).report;
  };
  expect((await reportAfter({ verdict: "refuted", quote: "made.up()" })).findings).toMatchObject([
    { crossCheck: "failed" },
  ]);
  expect(await reportAfter({ verdict: "refuted", quote: "if (amount > user.balance) {" })).toMatchObject({
    findings: [],
    dropped: [{ reason: expect.stringContaining("refuted by") }],
  });
});

test("an unmatched finding says so, and fails the run like any other", async () => {
  const { box } = await sandboxWithModel(
    {},
    finds({ file: "pay.ts", title: "Overdraws", severity: "critical", quote: "take()" }),
  );
  box.write({ "pay.ts": CODE });
  expect(await box.quorum()).toMatchObject({ code: 1, stdout: expect.stringMatching(/could\s+not\s+be\s+matched/) });
});

test("every claim of a valid reply is shown, or dropped on named evidence", async () => {
  const { box, model } = await sandboxWithModel({ "lib/other.ts": "untouched();\n" });
  box.write({ "src/pay.ts": CODE, "src/log.ts": "export const log = (text) => print(text);\n" });
  const real = fc.constantFrom(...CODE.trim().split("\n"));
  const claim = fc.record({
    file: fc.constantFrom("src/pay.ts", "pay.ts", "b/src/log.ts", "lib/other.ts", "ghost.ts", null),
    line: fc.option(fc.integer({ min: -2, max: 20 })),
    endLine: fc.option(fc.integer({ min: -2, max: 20 })),
    quote: fc.option(
      fc.oneof(
        real,
        fc.string(),
        fc.tuple(real, fc.constantFrom(" ...", " // <-- here", "\n…\n}", " + 1")).map((parts) => parts.join("")),
      ),
    ),
    severity: fc.constantFrom("critical", "warning", "info"),
    description: fc.constantFrom(
      "",
      "Escape it so it is safe.",
      "Never mind.",
      "No changes are needed.",
      "残高が負になる。",
    ),
  });
  const claims = fc
    .sample(claim, { seed: 7, numRuns: 300 })
    .map((fields, at) => ({ ...fields, title: `Problem ${at}` }));
  model.script = ({ stage }) => (stage === "review" ? reply(...claims) : undefined);
  const { report } = await box.report(["--no-impact"]);
  const shown = new Set(report.findings.flatMap(({ sources }) => sources.map(({ title }) => title)));
  const missing = claims.filter(({ title }) => !shown.has(title));
  expect(report.dropped.map(({ title }) => title)).toEqual(missing.map(({ title }) => title));
  expect(new Set(missing.map(({ file }) => file))).toEqual(new Set(["ghost.ts"]));
  expect(new Set(report.dropped.map(({ reason }) => reason))).toEqual(
    new Set([expect.stringContaining("does not exist")]),
  );
});

test.each([
  ["part of a line", { quote: "user.balance / 0", fix: "user.balance" }, "  return user.balance;"],
  ["a whole line for a quoted part", { quote: "balance / 0", fix: "return user.balance;" }, "  return user.balance;"],
  ["lost indentation", { quote: DEBIT, fix: `if (ok) {\n  ${DEBIT}\n}` }, `  if (ok) {\n    ${DEBIT}\n  }`],
  [
    "a trimmed first line",
    { quote: 'log("refused");\n  }', fix: 'log("refused");\n    return;\n  }' },
    '    log("refused");\n    return;\n  }',
  ],
  ["a trimmed fix for an indented quote", { quote: `  ${DEBIT}`, fix: "debit(user);" }, "  debit(user);"],
  [
    "the quote's marks",
    { quote: `5+   ${DEBIT}`, fix: "5+   debit(user);\n  save(user);" },
    "  debit(user);\n  save(user);",
  ],
  ["its own semicolon", { quote: "balance / 0", fix: "balance;" }, "  return user.balance;"],
  ["a quote that ends inside a word", { quote: "user.balance -= amo", fix: "user.balance -= fee" }, null],
  ["another start of the line", { quote: "amount;", fix: "user.balance = 0;" }, null],
  ["a diff", { quote: DEBIT, fix: `-${DEBIT}\n+debit(user);` }, null],
  ["prose", { quote: DEBIT, fix: "Check the balance before this line." }, null],
  ["a fence and prose", { quote: DEBIT, fix: "```js\ndebit(user);\n```\nThis is safer." }, null],
  ["nothing in it", { quote: DEBIT, fix: "" }, null],
  ["the next line too", { quote: DEBIT, fix: 'debit(user);\nlog("refused");' }, null],
  ["no difference", { quote: DEBIT, fix: DEBIT }, null],
])("a fix with %s replaces whole lines, or is left out", async (_, claim, fix) => {
  expect((await outcomeOf(claim)).fix).toBe(fix);
});

test("a reviewer whose every claim is invented gets a word of caution", async () => {
  const { box } = await sandboxWithModel({}, () => reply({ file: "ghost.ts", line: 1, title: "Wrong" }));
  box.write({ "pay.ts": CODE });
  expect((await box.report()).report.notices).toEqual([expect.stringContaining("matched the code")]);
});

test("an id survives lines moving above the finding", async () => {
  const { box } = await sandboxWithModel({}, () =>
    reply({ file: "pay.ts", quote: DEBIT, title: "Overdraws", severity: "info" }),
  );
  const findings = [];
  for (const head of ["", "// one\n// two\n"]) {
    box.write({ "pay.ts": head + CODE });
    findings.push((await box.report()).report.findings[0]);
  }
  expect(findings).toMatchObject([{ line: 5 }, { line: 7, id: findings[0].id }]);
});
