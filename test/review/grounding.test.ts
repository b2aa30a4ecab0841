import { expect, test } from "vitest";
import { sandboxWithModel } from "../support/fixtures.ts";
import { reply } from "../support/scripted-model.ts";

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
  const { box, model } = await sandboxWithModel({ "other.ts": "untouched();\n" });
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
  ["no quote", { line: 7, fix: "x" }, { line: 7, quote: "  return user.balance / 0;", fix: null }],
  [
    "a good case at its end",
    { quote: DEBIT, description: "Two calls overdraw. With one call, it is fine." },
    { line: 5 },
  ],
  ["an untouched file", { file: "other.ts", quote: "untouched()" }, { file: "other.ts", line: 1 }],
  [
    "a doubt that is no retraction",
    { quote: DEBIT, description: "This is fine until two calls overlap." },
    { line: 5, support: "single" },
  ],
])("a claim with %s is grounded", async (_, claim, finding) => {
  expect(await outcomeOf(claim)).toMatchObject({ ...finding, id: expect.any(String) });
});

test.each([
  [{ file: "src/ghost.ts", line: 1, quote: DEBIT }, /file does not exist/],
  [{ file: "../../etc/passwd", line: 1 }, /file does not exist/],
  [{ line: 5, quote: "user.balance += refund;" }, /quote is not in the file/],
  [{ line: 99 }, /no line 99/],
  [{ quote: DEBIT, description: "It might go negative. On a closer look, this is actually fine." }, /took it back/],
])("the claim %j is dropped with the reason", async (claim, reason) => {
  expect((await outcomeOf(claim)).reason).toMatch(reason);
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
  ["a deletion", { quote: DEBIT, fix: "" }, ""],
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
