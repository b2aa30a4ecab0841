import { groupBy, sum, unique, uniqueBy } from "../../../base/collections.ts";
import { checkFixByQuote } from "../../../code/fix/check-fix.ts";
import { linesOfFix } from "../../../finding/fix-lines.ts";
import { compareText } from "../../../finding/order.ts";
import type { Finding, Report, ReviewerRecord } from "../../../finding/report.ts";
import { joinFindings } from "../../../review/merge/join.ts";
import { merge } from "../../../review/merge/merge.ts";
import { applyMinVotes, votesWithin } from "../../../review/merge/votes.ts";

/** One report from several of the same change, whatever their order. */
export function combineReports(given: readonly Report[], minVotes: number): Report {
  const reports = given.toSorted(
    (a, b) => compareText(nameOf(a), nameOf(b)) || compareText(JSON.stringify(a), JSON.stringify(b)),
  );
  const records = reports.flatMap((report) => report.reviewers);
  const reviewers = [...groupBy(records, ({ name }) => name)].map(([name, own]) => addUp(name, own));
  const answered = reviewers.filter(({ status }) => status !== "failed").length;
  const needed = votesWithin(minVotes, answered);
  const voted = applyMinVotes(merge(findingsOf(reports)).findings, needed.votes);
  const coverage = coverageOf(reports);
  const status = statusOf(reports, coverage);
  const dropped = reports.flatMap((report) => report.dropped);
  const rules = reports.flatMap((report) => report.rules ?? []);
  const symbols = reports.flatMap((report) => report.symbols);
  return {
    schemaVersion: 1,
    status,
    skipReason: status === "skipped" ? (reports[0]?.skipReason ?? null) : null,
    ...(reports.every((report) => report.choseChecks) && { choseChecks: true }),
    summary: summaryOf(reports),
    findings: voted.findings,
    dropped: [...uniqueBy(dropped, JSON.stringify), ...voted.dropped],
    reviewers,
    coverage,
    symbols: uniqueBy(symbols, ({ file, line, name }) => `${file}:${line}:${name}`),
    ...(rules.length > 0 && { rules: uniqueBy(rules, ({ file }) => file) }),
    notices: unique([...reports.flatMap((report) => report.notices), ...needed.notices]),
    changedLines: Math.max(...reports.map((report) => report.changedLines)),
    ms: Math.max(...reports.map((report) => report.ms)),
  };
}

const nameOf = (report: Report): string => report.reviewers.map(({ name }) => name).join();

const isReview = ({ status }: Report): boolean => status === "reviewed" || status === "partial";

/** That of the review which found the most: "looks good" must not head a list of findings. */
function summaryOf(reports: readonly Report[]): string {
  const reviews = reports.filter(isReview).sort((a, b) => b.findings.length - a.findings.length);
  return (reviews.length > 0 ? reviews : reports).find((report) => report.summary)?.summary ?? "";
}

/** A fix without a quote can only be read, never applied, so it needs no check. */
function withCheckedFix(finding: Finding): Finding {
  const { file, quote, fix } = finding;
  return quote !== null && fix !== null && checkFixByQuote(file ?? "", linesOfFix(quote, fix))
    ? { ...finding, fix: null }
    : finding;
}

function findingsOf(reports: readonly Report[]): Finding[] {
  const all = reports.flatMap((report) => report.findings).map(withCheckedFix);
  const files = new Set(all.map(({ file }) => file));
  // Every machine runs the built-in checks, and `merge` keeps their findings apart.
  const proofs = groupBy(
    all.filter(({ support }) => support === "checked"),
    ({ id, file, line }) => `${id}:${file}:${line}`,
  );
  return [
    ...[...proofs.values()].map(joinFindings),
    ...all
      .filter(({ support }) => support !== "checked")
      .map((finding) => ({ ...finding, file: plainPath(finding.file, files) })),
  ];
}

/** Without the repository, `b/src/x.ts` or `/work/src/x.ts` is known for `src/x.ts` only if another finding names that. */
function plainPath(path: string | null, files: ReadonlySet<string | null>): string | null {
  if (path === null) return null;
  // `a/x.ts` beside `x.ts` may well be two files.
  if (/^[ab]\/.*\//.test(path)) return files.has(path.slice(2)) ? path.slice(2) : path;
  const parts = /^([a-z]:)?\//i.test(path) ? path.split("/", 64) : [];
  return parts.map((_, start) => parts.slice(start + 1).join("/")).find((tail) => files.has(tail)) ?? path;
}

/** A file counts as reviewed if any of the reports reviewed it. */
function coverageOf(reports: readonly Report[]): Report["coverage"] {
  const reviewed = new Set(reports.filter(isReview).flatMap((report) => report.coverage.reviewed));
  // The built-in checks were run beside the reviews, and were not asked to stand in for a model.
  const missed = reports
    .filter((report) => !(report.choseChecks && reports.some(isReview)))
    .flatMap((report) => report.coverage.notReviewed)
    .filter(({ file }) => !reviewed.has(file))
    .sort((a, b) => compareText(a.file, b.file) || Number(a.byDesign) - Number(b.byDesign));
  return { reviewed: [...reviewed].sort(), notReviewed: uniqueBy(missed, ({ file }) => file) };
}

function statusOf(reports: readonly Report[], coverage: Report["coverage"]): Report["status"] {
  const has = (status: Report["status"]): boolean => reports.some((report) => report.status === status);
  if (!reports.some(isReview)) return (["failed", "checks-only"] as const).find(has) ?? "skipped";
  // A partial report that names no missed file leaves a gap that only a whole review can fill.
  const hasUnnamedGap = reports.some(
    (report) => report.status === "partial" && report.coverage.notReviewed.every(({ byDesign }) => byDesign),
  );
  const hasGap = coverage.notReviewed.some(({ byDesign }) => !byDesign) || (hasUnnamedGap && !has("reviewed"));
  return hasGap ? "partial" : "reviewed";
}

function addUp(name: string, records: readonly ReviewerRecord[]): ReviewerRecord {
  const has = (status: ReviewerRecord["status"]): boolean => records.some((record) => record.status === status);
  const costs = records.flatMap(({ costUsd }) => costUsd ?? []);
  return {
    name,
    status: (["ok", "failed"] as const).find(has) ?? "skipped",
    reason: unique(records.flatMap(({ reason }) => reason ?? [])).join(" ") || null,
    calls: sum(records.map((record) => record.calls)),
    cachedCalls: sum(records.map((record) => record.cachedCalls)),
    inputTokens: sum(records.map((record) => record.inputTokens)),
    outputTokens: sum(records.map((record) => record.outputTokens)),
    costUsd: costs.length === records.length ? sum(costs) : null,
    ms: Math.max(...records.map((record) => record.ms)),
  };
}
