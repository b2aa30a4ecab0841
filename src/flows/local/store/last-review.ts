import { join } from "node:path";
import { QuorumError, resolves } from "../../../base/errors.ts";
import {
  readVersionedFile,
  updateVersionedFile,
  type VersionedFile,
  writeVersionedFile,
} from "../../../base/files/versioned-file.ts";
import type { CodeMark } from "../../../finding/identity/code-mark.ts";
import type { Marked } from "../../../finding/identity/follow.ts";
import type { Finding, Report } from "../../../finding/report.ts";
import type { Change } from "../../../git/change/change.ts";
import type { Repository } from "../../../git/repository.ts";
import type { Message } from "../../../review/answer/answer.ts";
import type { ReviewRequest } from "../../../review/request.ts";
import type { Exclusion } from "../../../settings/exclusions.ts";
import type { Door } from "../../../settings/options/option.ts";
import { readWorkFile } from "../fix/work-file.ts";
import { findByIds } from "./find-by-id.ts";

/** `copies`: how often the quote of a finding with a fix stood in the work tree's file. Format 1 may lack `mark`. */
export type SavedFinding = Finding & Readonly<{ copies?: number; mark?: CodeMark; conversation?: readonly Message[] }>;
/** What was reviewed, whom flags named for it, and what they kept from the models. The gate and earlier versions do not record it. */
type SavedChange = Pick<Change, "before" | "after" | "message" | "spec"> &
  Readonly<{ exclusions: readonly Exclusion[]; reviewers?: readonly string[] }>;
export type LastReview = Readonly<{
  door: Door;
  findings: readonly SavedFinding[];
  change?: SavedChange | undefined;
  /** The rest of the report. The gate and earlier versions do not record it either. */
  report?: Omit<Report, "findings"> | undefined;
}>;

/** The finding as a report has it. */
export const withoutNotes = ({ copies: _c, mark: _m, conversation: _t, ...finding }: SavedFinding): Finding => finding;

const fileOf = (repo: Repository): Omit<VersionedFile<LastReview>, "holds"> => ({
  path: join(repo.gitDir, "quorum", "last-review.json"),
  version: 1,
});

/** Keeps the findings for `fix` and `dismiss`. False if it could not: a read-only `.git` must not fail a review. */
export async function saveLastReview(
  repo: Repository,
  status: Report["status"],
  marked: readonly Marked[],
  door: Door,
  request?: Pick<ReviewRequest, "change" | "config"> & Readonly<{ report?: Report }>,
): Promise<boolean> {
  // A run that reviewed nothing leaves the ids of the last real review working, unless it found them fixed.
  if (marked.length === 0 && !request?.report?.sinceLast && (status === "skipped" || status === "failed")) return true;
  const findings: SavedFinding[] = [];
  for (const finding of marked) findings.push(await withCopies(repo, finding));
  const report = request?.report && { ...request.report, findings: undefined };
  return resolves(
    writeVersionedFile(fileOf(repo), { door, findings, change: request && savedChangeOf(request), report }),
  );
}

const savedChangeOf = ({
  change: { before, after, message, spec },
  config,
}: Pick<ReviewRequest, "change" | "config">): SavedChange => ({
  ...{ before, after, message, spec },
  exclusions: config.exclusions.filter(({ trust }) => trust === "run"),
  ...(config.origins.get("reviewers")?.source === "the command line" && { reviewers: config.settings.reviewers }),
});

/** Puts these findings in the place of those with their ids. Another review may have been saved meanwhile. */
export async function updateFindings(repo: Repository, updated: readonly SavedFinding[]): Promise<void> {
  const holds = (data: unknown): data is LastReview => Array.isArray(Object(data).findings);
  await updateVersionedFile<LastReview>(
    { ...fileOf(repo), holds },
    (review = { door: "terminal", findings: [] }): LastReview => ({
      ...review,
      findings: review.findings.map((saved) => updated.find(({ id }) => id === saved.id) ?? saved),
    }),
  );
}

async function withCopies(repo: Repository, finding: Finding): Promise<SavedFinding> {
  if (finding.fix === null || !finding.file || !finding.quote) return finding;
  const [file, { countCopies }] = await Promise.all([
    readWorkFile(repo, finding.file),
    import("../../../code/fix/apply-fix.ts"),
  ]);
  return "bytes" in file ? { ...finding, copies: countCopies(file.bytes, finding.quote) } : finding;
}

export async function loadLastReview(repo: Repository): Promise<LastReview> {
  const { parseFinding } = await import("../../../finding/schema.ts");
  const holds = (data: unknown): data is LastReview =>
    Array.isArray(Object(data).findings) && Object(data).findings.every(parseFinding);
  const review = await readVersionedFile({ ...fileOf(repo), holds });
  // Parsing fills in the fields that an earlier Quorum did not have.
  if (review) return { ...review, findings: review.findings.map((saved) => ({ ...saved, ...parseFinding(saved) })) };
  throw new QuorumError("This work tree has no saved review.", "Run `quorum` first.");
}

export const findInReview = (review: LastReview, ids: readonly string[]): SavedFinding[] =>
  findByIds(review.findings, ids, {
    among: "in the last review",
    nextStep: "Run `quorum show` to see the findings and their ids.",
  });
