import * as z from "zod/mini";
import { QuorumError } from "../../../base/errors.ts";
import { DROP_CAUSES, type Report } from "../../../finding/report.ts";
import { FINDING, REVIEWER } from "../../../finding/schema.ts";

// Another program may have written the report from the documented fields alone, so the rest have defaults.
const orNull = <Type extends z.ZodMiniType>(type: Type) => z._default(z.nullable(type), null);
const list = <Type extends z.ZodMiniType>(type: Type) => z._default(z.array(type), []);
const text = z._default(z.string(), "");
const optionalText = orNull(z.string());
const count = z._default(z.number(), 0);
const lineNumber = orNull(z.int());
const place = { file: z.string(), line: z.int() };

const REPORT = z.object({
  schemaVersion: z.literal(1),
  status: z.enum(["reviewed", "partial", "checks-only", "skipped", "failed"]),
  skipReason: optionalText,
  choseChecks: z.optional(z.boolean()),
  summary: text,
  findings: z.array(FINDING),
  dropped: list(
    z.object({
      id: z.optional(z.string()),
      title: text,
      file: optionalText,
      line: lineNumber,
      reviewer: text,
      cause: z.optional(z.enum(DROP_CAUSES)),
      reason: text,
    }),
  ),
  reviewers: z.array(REVIEWER),
  coverage: z.object({
    reviewed: list(z.string()),
    notReviewed: list(z.object({ file: z.string(), reason: text, byDesign: z.optional(z.boolean()) })),
  }),
  symbols: list(
    z.object({
      name: z.string(),
      ...place,
      change: z.enum(["body", "signature", "removed"]),
      callers: list(z.object(place)),
    }),
  ),
  rules: z.optional(z.array(z.object({ file: z.string() }))),
  notices: list(z.string()),
  changedLines: count,
  ms: count,
});

/** Checks a report that was made elsewhere. `name` is how a message calls it. */
export function readReport(value: Readonly<{ schemaVersion?: unknown }>, name: string): Report {
  if (typeof value.schemaVersion === "number" && value.schemaVersion > 1) {
    throw new QuorumError(
      `${name} has schema version ${value.schemaVersion}, and this Quorum reads 1.`,
      "Update Quorum.",
    );
  }
  const { data: report, error } = REPORT.safeParse(value);
  if (!report) {
    throw new QuorumError(
      `${name} is not a valid report: \`${error?.issues[0]?.path.join(".")}\` is missing or wrong.`,
      "Write it again with `quorum --format json`.",
    );
  }
  const isWhole = report.status === "reviewed" || report.status === "skipped";
  const notReviewed = report.coverage.notReviewed.map((entry) => ({ ...entry, byDesign: entry.byDesign ?? isWhole }));
  return { ...report, coverage: { ...report.coverage, notReviewed } };
}
