import { z } from "zod";
import type { ChangedFile } from "../../change/changed-files.ts";
import { unique } from "../../collections.ts";
import type { NotReviewed, Report } from "../../report/report.ts";
import { unread } from "../../review/selection/leave-out.ts";

/** The files that a run left past the line limit. They wait for the next push: a re-run must cost nothing. */
export const PAST_LIMIT = z.object({
  /** Stands for the head, its files and the settings under which this holds. */
  key: z.string(),
  reasons: z.array(z.string()),
  /** For each changed file, the index of its reason, or `-`. */
  files: z.string(),
});
export type PastLimit = Readonly<z.infer<typeof PAST_LIMIT>>;

export function recordPastLimit(files: readonly ChangedFile[], report: Report, key: string): PastLimit | undefined {
  const gaps = report.coverage.notReviewed.filter(({ reason }) => reason.includes("(max-diff-lines)"));
  // After a failure, the start of a file that was sent in part must be sent again.
  if (gaps.length === 0 || report.status !== "partial") return undefined;
  const reasons = unique(gaps.map(({ reason }) => reason));
  const indexes = new Map(gaps.map(({ file, reason }) => [file, reasons.indexOf(reason)]));
  return { key, reasons, files: files.map(({ path }) => indexes.get(path) ?? "-").join("") };
}

export function findPastLimit(
  files: readonly ChangedFile[],
  record: PastLimit | undefined,
  key: string,
): NotReviewed[] {
  if (record?.key !== key) return [];
  return files.flatMap(({ path }, at) => {
    const reason = record.reasons[Number(record.files[at])];
    return reason ? unread(path, reason) : [];
  });
}

/** The engine was told to skip these files, and so counts them as reviewed. */
export function withPastLimit(report: Report, gaps: readonly NotReviewed[]): Report {
  if (gaps.length === 0) return report;
  const paths = new Set(gaps.map(({ file }) => file));
  const { reviewed, notReviewed } = report.coverage;
  return {
    ...report,
    status: report.status === "reviewed" ? "partial" : report.status,
    coverage: {
      reviewed: reviewed.filter((path) => !paths.has(path)),
      notReviewed: [...gaps, ...notReviewed],
    },
  };
}
