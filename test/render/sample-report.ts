import { findingOf } from "../../src/finding/finding.ts";
import type { Forecast } from "../../src/finding/forecast.ts";
import type { Claim, Finding, Report, ReviewerRecord } from "../../src/finding/report.ts";

const CLAIM: Claim = {
  severity: "warning",
  confidence: "high",
  category: "bug",
  title: "A problem",
  description: "",
  impact: null,
  file: null,
  line: null,
  endLine: null,
  alsoAt: [],
  quote: null,
  fix: null,
};

export function finding(fields: Partial<Finding>, reviewers = ["claude"]): Finding {
  const claim = { ...CLAIM, ...fields };
  const sources = reviewers.flatMap((name) => findingOf(claim, name, "code").sources);
  return { ...findingOf(claim, reviewers[0], "code"), sources, ...fields };
}

export const reviewer = (name: string, fields: Partial<ReviewerRecord> = {}): ReviewerRecord => ({
  name,
  status: "ok",
  reason: null,
  calls: 2,
  cachedCalls: 0,
  inputTokens: 12_480,
  outputTokens: 910,
  costUsd: 0.0512,
  ms: 8200,
  ...fields,
});

export const report = (fields: Partial<Report> = {}): Report => ({
  schemaVersion: 1,
  status: "reviewed",
  skipReason: null,
  summary: "",
  findings: [],
  dropped: [],
  reviewers: [reviewer("claude")],
  coverage: { reviewed: ["src/cart.ts"], notReviewed: [] },
  symbols: [],
  notices: [],
  changedLines: 42,
  ms: 9100,
  ...fields,
});

const LOOP = "    for (let i = 0; i <= items.length; i++) {";

const FINDINGS = [
  finding({
    severity: "info",
    originalSeverity: "warning",
    crossCheck: "downgraded",
    category: "comments",
    title: "The comment still says euros",
    description: "The comment still says euros",
  }),
  finding(
    {
      severity: "critical",
      support: "agreed",
      title: "The loop reads one item past the end",
      description:
        "With `i <= items.length`, the last round reads `items[items.length]`, which is undefined, and `.price` throws.",
      impact: "Every checkout fails with a TypeError.",
      file: "src/cart.ts",
      line: 10,
      alsoAt: [
        { file: "app/(shop)/[id]/über uns.ts", line: 31 },
        { file: "src/pay.ts", line: 7 },
      ],
      quote: LOOP,
      fix: LOOP.replace("<=", "<"),
      excerpt: {
        firstLine: 8,
        lines: ["  total() {", "    let sum = 0;", LOOP, "      sum += items[i].price;", "    }"],
      },
    },
    ["claude", "codex"],
  ),
  finding({
    support: "verified",
    confirmedBy: "codex",
    crossCheck: "confirmed",
    category: "security",
    title: "The ownership check is gone",
    description: "Nothing else on this path checks the owner:\n\n- the route does not\n- the query does not",
    file: "app/(shop)/[id]/über uns.ts",
    line: 4,
    quote: "if (order.owner !== user.id) {\n\tthrow new Forbidden();\n}",
    deleted: true,
  }),
  finding({
    crossCheck: "confirmed",
    title: "The card is logged",
    description: "The whole card goes to the log.",
    file: "src/pay.ts",
    line: 21,
    endLine: 22,
    quote: "  console.log(card);\n  console.log(cvc);",
    fix: "",
  }),
];

/** One of everything that a report can hold. */
export const FULL_REPORT = report({
  status: "partial",
  summary: "Adds discounts to the cart, and moves payment into its own module.",
  findings: FINDINGS,
  dropped: [{ title: "Missing null check", file: "src/cart.ts", line: 99, reviewer: "codex", reason: "no such line" }],
  reviewers: [
    reviewer("claude", { cachedCalls: 1 }),
    reviewer("codex", { calls: 1, costUsd: null, ms: 75_000 }),
    reviewer("gemini", {
      ...{ calls: 1, inputTokens: 0, outputTokens: 0, costUsd: 0, ms: 300 },
      status: "failed",
      reason: "The key was refused. Check GEMINI_API_KEY.",
    }),
  ],
  coverage: {
    reviewed: ["src/cart.ts", "src/pay.ts", "app/(shop)/[id]/über uns.ts"],
    notReviewed: [
      { file: "package-lock.json", reason: "lock file", byDesign: true },
      { file: "src/tables.ts", reason: "over the limit of 5,000 changed lines", byDesign: false },
    ],
  },
  notices: ["Ignored `base-url` in .quorum.yml."],
});

export const FORECAST: Forecast = {
  schemaVersion: 1,
  dryRun: true,
  batches: [
    {
      files: ["src/cart.ts", "src/pay.ts"],
      changedLines: 1200,
      evidence: [{ file: "src/tax.ts", lines: 14, reasons: ["defines taxOn"] }],
    },
    { files: ["docs/cart.md"], changedLines: 1, evidence: [] },
  ],
  reviewers: [
    { name: "anthropic", calls: 2, cachedCalls: 0, inputTokens: 21_000, costUsd: 0.142 },
    { name: "codex", calls: 1, cachedCalls: 1, inputTokens: 3000, costUsd: null },
  ],
  notReviewed: FULL_REPORT.coverage.notReviewed,
  notices: [],
};

/** A report with this text in every field that a model, a file name or a provider can fill. */
export const reportSaying = (text: string): Report =>
  report({
    status: "partial",
    summary: text,
    findings: [
      finding(
        {
          ...Object.fromEntries(
            ["title", "description", "impact", "category", "file", "quote"].map((key) => [key, text]),
          ),
          line: 1,
          alsoAt: [{ file: text, line: 2 }],
          fix: `${text}!`,
          excerpt: { firstLine: 1, lines: [text] },
        },
        [text],
      ),
    ],
    dropped: [{ title: text, file: text, line: 1, reviewer: text, reason: text }],
    reviewers: [reviewer(text, { status: "failed", reason: text })],
    coverage: { reviewed: [text], notReviewed: [{ file: text, reason: text, byDesign: false }] },
    notices: [text],
  });
