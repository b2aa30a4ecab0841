import { describe, expect, test } from "vitest";
import { isRewording } from "../../../src/finding/identity/rewording.ts";
import { merge } from "../../../src/review/merge/merge.ts";
import { applyMinVotes } from "../../../src/review/merge/votes.ts";
import { found } from "../../support/found.ts";

const BOUND = {
  title: "Off-by-one in loop bound",
  description: "The loop uses <= so it reads items[items.length], which is undefined.",
};
const OVERRUN = {
  title: "Loop runs past the end of the array",
  description: "On the last iteration i equals the length and the element is undefined, so .price throws.",
};
const INJECTION = {
  title: "SQL injection in user lookup",
  description: "`name` is interpolated into the string that `db.query` runs.",
};
const UNAWAITED = { title: "Missing await on db.query", description: "`db.query` returns a promise, not the rows." };
const NOWHERE = { file: null, line: null };

const merged = (...findings) => merge(findings).findings;

describe("what becomes one finding", () => {
  test("one problem in different words, with different severities, two lines apart", () => {
    expect(merged(found("a", { ...BOUND, severity: "critical" }), found("b", { ...OVERRUN, line: 12 }))).toMatchObject([
      {
        severity: "critical",
        support: "agreed",
        sources: [
          { reviewer: "a", title: BOUND.title },
          { reviewer: "b", title: OVERRUN.title },
        ],
      },
    ]);
  });

  test("two lenses of one reviewer, which are one vote", () => {
    const findings = merged(found("a", INJECTION, "code"), found("a", INJECTION, "security"));
    expect(findings).toMatchObject([{ support: "single", sources: [{ lens: "code" }, { lens: "security" }] }]);
    expect(applyMinVotes(findings, 2).findings).toEqual([]);
  });

  test("one telling title over unlike descriptions, but not a vague one", () => {
    const descriptions = [
      "A guest reaches checkout with an expired session, the profile lookup yields nothing, and rendering the shipping form stops halfway.",
      "Deleted accounts still own old orders; the nightly export walks those records, reads each owner's address and dies before writing totals.",
    ];
    const under = (title: string) =>
      merged(...descriptions.map((description, at) => found(`r${at}`, { title, description })));
    expect(under("Null dereference")).toHaveLength(1);
    expect(under("Security issue")).toHaveLength(2);
  });

  test("a reviewer's repeat of itself", () => {
    expect(merged(found("a", BOUND), found("a", BOUND))).toMatchObject([{ sources: [{ reviewer: "a" }] }]);
  });

  test("findings with no word in common that make the same edit", () => {
    const quote = "return price * discount;";
    const first = found("a", { title: "Gives the amount saved", quote, fix: "return price * (1 - discount);" });
    expect(merged(first, found("b", { title: "Bad formula", quote, fix: "return price*(1-discount);" }))).toHaveLength(
      1,
    );
  });

  test("a finding without a place and one with, which lends it", () => {
    const findings = merged(found("a", { ...BOUND, ...NOWHERE, fix: "x" }), found("b", { title: OVERRUN.title }));
    expect(findings).toMatchObject([{ file: "a.ts", line: 10, fix: null }]);
  });

  test("findings in a script without spaces", () => {
    const titles = ["用户为空时会发生空指针异常", "当用户为空，这里出现空指针异常", "数据库连接没有关闭"];
    expect(merged(...titles.map((title, index) => found(`r${index}`, { title })))).toHaveLength(2);
  });
});

describe("what stays two", () => {
  const unchecked = (name: string) => ({ title: `Unchecked result of write in ${name}`, ...NOWHERE });
  test.each([
    ["different problems on one line", found("a", INJECTION), found("b", UNAWAITED)],
    [
      "terse titles that share a word",
      found("a", { title: "Missing null check on user" }),
      found("b", { title: "Missing await on user" }),
    ],
    [
      "problems that share only a block of code",
      ...["Slow", "Typo"].map((title) => found(title, { title, description: "```\nconst total = sum(prices)\n```" })),
    ],
    [
      "problems whose fixes change nothing",
      ...["Slow", "Typo"].map((title) => found(title, { title, quote: "x", fix: "x" })),
    ],
    ["the same words in different files", found("a", BOUND), found("b", { ...BOUND, file: "b.ts" })],
    ["the same words far apart", found("a", BOUND), found("b", { ...BOUND, line: 50 })],
    ["a reviewer's findings on neighbouring lines", found("a", BOUND), found("a", { ...BOUND, line: 11 })],
    ["a reviewer's findings that differ in a name", found("a", unchecked("save")), found("a", unchecked("flush"))],
    ["two findings of the built-in checks", found("checks", BOUND), found("checks", BOUND)],
  ])("%s", (_, a, b) => expect(new Set(merged(a, b).map(({ id }) => id)).size).toBe(2));

  test("one mistake made on two lines, each seen by both reviewers", () => {
    const findings = merged(
      found("a", BOUND),
      found("a", { ...BOUND, description: `${BOUND.description} Then .price throws.`, line: 11 }),
      found("b", OVERRUN),
      found("b", { ...OVERRUN, description: "The element is undefined when i equals the length.", line: 11 }),
    );
    expect(findings.map(({ line, support }) => [line, support])).toEqual([
      [10, "agreed"],
      [11, "agreed"],
    ]);
  });

  test("findings in two files, though one without a place is like both", () => {
    expect(
      merged(found("a", BOUND), found("b", { ...BOUND, file: "b.ts" }), found("c", { ...BOUND, ...NOWHERE })),
    ).toHaveLength(2);
  });
});

describe("the merged finding", () => {
  test("has the fix that most reviewers wrote, with the lines that it replaces", () => {
    const excerpt = { firstLine: 11, lines: ["i <= n"] };
    const common = { ...BOUND, line: 11, quote: "i <= n", fix: "i < n", excerpt };
    const lead = {
      ...OVERRUN,
      impact: "Checkout fails.",
      confidence: "high",
      endLine: 12,
      quote: "for…",
      fix: "while…",
    };
    expect(merged(found("a", lead), found("b", common), found("c", common))).toMatchObject([
      { ...OVERRUN, impact: "Checkout fails.", line: 11, endLine: null, quote: "i <= n", fix: "i < n", excerpt },
    ]);
  });

  test("is not critical on the word of one reviewer in three", () => {
    const severities = ["critical", "warning", "info"];
    const findings = severities.map((severity) => found(severity, { ...BOUND, severity }));
    expect(merged(...findings)).toMatchObject([{ severity: "warning" }]);
  });

  test("is led by a built-in check, which nobody outvotes", () => {
    const proof = found("checks", { title: "Secret in the code", severity: "critical" });
    const others = ["a", "b"].map((name) =>
      found(name, { title: "Hard-coded credential", severity: "info", line: 11 }),
    );
    expect(merged(proof, ...others)).toMatchObject([
      { id: proof.id, support: "checked", severity: "critical", line: 10 },
    ]);
  });

  test("keeps a confirmation, which counts as a vote", () => {
    const verified = found("a", { ...BOUND, support: "verified", confirmedBy: "b", crossCheck: "confirmed" }, "code");
    const findings = merged(verified, found("a", { ...OVERRUN, impact: "Checkout fails." }, "security"));
    expect(findings).toMatchObject([{ support: "verified", confirmedBy: "b", crossCheck: "confirmed" }]);
    expect(applyMinVotes(findings, 2).findings).toHaveLength(1);
    expect(applyMinVotes(findings, 3).dropped).toMatchObject([
      { reviewer: "a", reason: "It has 2 votes, and min-votes is 3." },
    ]);
  });
});

test("a near miss is doubtful, and a clear difference is not", () => {
  const { findings, doubtful } = merge([
    found("a", { title: "Token compared with loose equality", description: "Types are coerced first." }),
    found("b", { title: "Token check passes for numbers", description: "A numeric zero satisfies the equality." }),
    found("c", INJECTION),
  ]);
  expect(findings).toHaveLength(3);
  expect(doubtful).toEqual([[findings[1], findings[2]]]);
});

test("min-votes keeps what a built-in check proved, and counts no reviewer twice", () => {
  const rechecked = found("a", { ...BOUND, confirmedBy: "a" });
  expect(applyMinVotes([found("checks", BOUND), rechecked], 2).findings).toMatchObject([{ support: "checked" }]);
});

test("a problem is known again in other words", () => {
  expect(isRewording(found("a", BOUND), found("b", OVERRUN))).toBe(true);
  expect(isRewording(found("a", INJECTION), found("b", UNAWAITED))).toBe(false);
});

test("two problems that share little but the names on their line stay two, for the cross-check to judge", () => {
  const quote = "fs.writeFileSync(path.join(dir, name), data);";
  const titles = ["Write fails when dir does not exist", "Write overwrites an existing file"];
  const { findings, doubtful } = merge(titles.map((title, at) => found(`r${at}`, { title, description: "", quote })));
  expect([findings.length, doubtful.length]).toEqual([2, 1]);
});

test("two problems that end in the same harm stay two", () => {
  const impact = "Customers see an error page at checkout, and their order is lost without any notice.";
  expect(merged(found("a", { ...BOUND, impact }), found("b", { ...UNAWAITED, impact }))).toHaveLength(2);
});

test.each([
  ["Missing await on %", "The promise is not awaited, so its errors are lost.", "%(order);"],
  ["SQL injection", "`%` is joined into the text of the query.", "db.query(text + %);"],
])("one mistake on two nearby lines stays two findings, whoever saw which: %s", (...texts) => {
  const on = (name: string, line: number) => {
    const [title, description, quote] = texts.map((text) => text.replace("%", name));
    return found(name, { title, description, quote, line });
  };
  const { findings, doubtful } = merge([on("save", 3), on("notify", 5)]);
  expect(findings.map(({ support }) => support)).toEqual(["single", "single"]);
  expect(doubtful).toHaveLength(1);
});
