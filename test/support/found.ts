import { findingOf } from "../../src/finding/finding.ts";
import type { Finding } from "../../src/finding/report.ts";

const USUAL = {
  severity: "warning",
  confidence: "medium",
  category: "bug",
  title: "A problem",
  description: "",
  impact: null,
  file: "a.ts",
  line: 10,
  endLine: null,
  alsoAt: [],
  quote: null,
  fix: null,
} as const;

/** One reviewer's finding, as it goes into merge. */
export const found = (reviewer: string, fields: Partial<Finding>, lens: string | null = null): Finding => ({
  ...findingOf({ ...USUAL, ...fields }, reviewer, lens),
  ...fields,
});
