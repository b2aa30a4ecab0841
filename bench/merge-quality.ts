// How well merge agrees with recorded reviews: npx tsx bench/merge-quality.ts FOLDER
// The folder holds panel-reviews.json (from Code Review Bench) and nearby-comments.json (from AACR-Bench).
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy, sum, unique } from "../src/base/collections.ts";
import "./support/import-as-text.ts";

const { mergeFindings } = await import("../src/flows/local/merge/merge-findings.ts");

type Comment = { reviewer: string; text: string; defects: number[] };
type PullRequest = { defects: unknown[]; comments: Comment[] };
type Placed = { file: string; line: number; text: string };

const PANEL = ["claude", "gemini", "copilot", "bugbot"];

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds panel-reviews.json and nearby-comments.json.");
const load = (name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));
const pullRequests: PullRequest[] = load("panel-reviews.json");
const nearby: { a: Placed; b: Placed }[] = load("nearby-comments.json");

/** The comments in each merged finding. Each tool's comments are one reply, with the text as the title. */
function mergeComments(comments: Comment[], minVotes = 1): Comment[][] {
  const replies = [...groupBy(comments, (comment) => comment.reviewer)].map(([reviewer, own]) => ({
    reviewer,
    reply: { findings: own.map(({ text }) => ({ title: text })) },
  }));
  if (replies.length === 0) return [];
  return mergeFindings(replies, { minVotes }).findings.map(({ sources }) =>
    comments.filter((comment) =>
      sources.some(({ reviewer, title }) => reviewer === comment.reviewer && title === comment.text),
    ),
  );
}

function becomeOne(texts: string[], file: string, line: number): boolean {
  const replies = texts.map((title, index) => ({
    reviewer: `r${index}`,
    reply: { findings: [{ title, file, line }] },
  }));
  return mergeFindings(replies).findings.length === 1;
}

/** Pairs of comments by different tools that each name a defect. */
function labelledPairs(comments: Comment[]): [Comment, Comment][] {
  const labelled = comments.filter((comment) => comment.defects.length > 0);
  return labelled.flatMap((a, index) =>
    labelled.slice(index + 1).flatMap((b): [Comment, Comment][] => (a.reviewer === b.reviewer ? [] : [[a, b]])),
  );
}

const belongTogether = ([a, b]: [Comment, Comment]) => a.defects.some((defect) => b.defects.includes(defect));

const counts = pullRequests.map(({ comments, defects }) => {
  const together = labelledPairs(comments).filter(belongTogether);
  const merged = mergeComments(comments).flatMap(labelledPairs);
  const kept = mergeComments(
    comments.filter(({ reviewer }) => PANEL.includes(reviewer)),
    2,
  );
  return {
    together: together.length,
    merged: merged.length,
    rightlyMerged: merged.filter(belongTogether).length,
    placed: together.filter(([a, b]) => becomeOne([a.text, b.text], "a.ts", 10)).length,
    kept: kept.length,
    rightlyKept: kept.filter((finding) => finding.some((comment) => comment.defects.length > 0)).length,
    defects: defects.length,
    named: unique(kept.flat().flatMap((comment) => comment.defects)).length,
  };
});
type Counts = (typeof counts)[number];

const share = (rows: Counts[], part: keyof Counts, whole: keyof Counts) =>
  sum(rows.map((row) => row[part])) / sum(rows.map((row) => row[whole]));
const f1 = (precision: number, recall: number) => (2 * precision * recall) / (precision + recall);

/** The score, and its jackknife standard error: how much it depends on which rows happen to be in the data. */
function print<Row>(name: string, rows: Row[], score: (rows: Row[]) => number) {
  const without = rows.map((_, index) => score(rows.toSpliced(index, 1)));
  const mean = sum(without) / rows.length;
  const error = Math.sqrt((sum(without.map((value) => (value - mean) ** 2)) * (rows.length - 1)) / rows.length);
  console.log(`${name.padEnd(16)}${score(rows).toFixed(3)} ± ${error.toFixed(3)}`);
}

const pairPrecision = (rows: Counts[]) => share(rows, "rightlyMerged", "merged");
const pairRecall = (rows: Counts[]) => share(rows, "rightlyMerged", "together");
const panelPrecision = (rows: Counts[]) => share(rows, "rightlyKept", "kept");
const panelRecall = (rows: Counts[]) => share(rows, "named", "defects");

console.log(`${pullRequests.length} pull requests, ${nearby.length} nearby pairs; ± is one standard error`);
print("Pair F1", counts, (rows) => f1(pairPrecision(rows), pairRecall(rows)));
print("  precision", counts, pairPrecision);
print("  recall", counts, pairRecall);
print("Panel F1", counts, (rows) => f1(panelPrecision(rows), panelRecall(rows)));
print("  precision", counts, panelPrecision);
print("  recall", counts, panelRecall);
print("Placed pairs", counts, (rows) => share(rows, "placed", "together"));
const joined = nearby.map(({ a, b }) => Number(becomeOne([a.text, b.text], a.file, a.line)));
print("Nearby merges", joined, (rows) => sum(rows) / rows.length);
