import { statSync } from "node:fs";
import { parse, resolve } from "node:path";
import { groupBy, unique } from "../../../base/collections.ts";
import { QuorumError } from "../../../base/errors.ts";
import { readTextFile, refuseWideText } from "../../../base/files/text-file.ts";
import { parseJson } from "../../../base/text/json.ts";
import { listOf } from "../../../base/text/text.ts";
import type { Report } from "../../../finding/report.ts";
import { isObject } from "../../../review/reply/fields.ts";
import { findJson } from "../../../review/reply/find-json.ts";
import { MAX_REPLY_BYTES } from "../../../reviewers/reviewer.ts";
import { combineReports } from "./combine-reports.ts";
import { reportOfReply } from "./reply-report.ts";

const MAX_REPORT_BYTES = 50_000_000;

/** Merges files that each hold a reply or a report. */
export async function mergeFiles(given: readonly string[], minVotes: number): Promise<Report> {
  const paths = [...new Map(given.map((path) => [resolve(path), path])).values()];
  const reports: Report[] = [];
  const replyPaths: string[] = [];
  for (const path of paths) {
    const text = await readInput(path);
    const value = reportIn(text);
    if (value) {
      reports.push((await import("./read-report.ts")).readReport(value, path));
    } else {
      refuseSize(path, Buffer.byteLength(text), MAX_REPLY_BYTES, "a reply");
      reports.push(reportOfReply(reviewerOf(path), text));
      replyPaths.push(path);
    }
  }
  const report = combineReports(reports, minVotes);
  return { ...report, notices: unique([...report.notices, ...sharedNameNotices(replyPaths)]) };
}

const reviewerOf = (path: string): string => parse(path).name;

/** A report that was pasted or edited is found like a reply. Read as one, it would lose its votes and its gaps. */
function reportIn(text: string): object | undefined {
  if (!text.includes('"schemaVersion"')) return undefined;
  const isReport = (value: unknown): value is object =>
    isObject(value) && "schemaVersion" in value && "status" in value;
  const whole = parseJson(text);
  const found = whole === undefined ? findJson(text, isReport) : { value: whole };
  return "value" in found && isReport(found.value) ? found.value : undefined;
}

async function readInput(path: string): Promise<string> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory())
    throw new QuorumError(`${path} is a folder.`, "Name the files in it, as in `replies/*.json`.");
  refuseSize(path, stats?.size ?? 0, MAX_REPORT_BYTES, `a report (${MAX_REPLY_BYTES / 1e6} MB for a reply)`);
  const text = await readTextFile(path);
  if (text === undefined)
    throw new QuorumError(`Cannot find ${path}.`, "Name the files that hold the replies or reports.");
  refuseWideText(text, path);
  return text;
}

function refuseSize(path: string, bytes: number, limit: number, kind: string): void {
  if (bytes <= limit) return;
  throw new QuorumError(`${path} is past the limit of ${limit / 1e6} MB for ${kind}.`, "Split it into smaller files.");
}

const sharedNameNotices = (paths: readonly string[]): string[] =>
  [...groupBy(paths.toSorted(), reviewerOf)]
    .filter(([, same]) => same.length > 1)
    .map(([name, same]) => `${listOf(same)} count as one reviewer, ${name}. Rename them to give each a vote.`);
