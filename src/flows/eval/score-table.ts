import { countOf } from "../../base/text/text.ts";
import { formatCost, formatDuration } from "../../render/figures.ts";
import { printableLine } from "../../render/log-text.ts";
import { columns, hang, joinBlocks, section } from "../../render/terminal/layout.ts";
import { paint, type Screen } from "../../render/terminal/screen.ts";
import type { Evaluation, Score } from "./scores.ts";

/** A broken model fails in a new way on every change. */
const MOST_WARNINGS = 6;

const HEADER = ["Reviewer", "Checked", "Precision", "Recall", "F1", "Found", "On clean", "Incomplete", "Cost", "Time"];

const percent = (share: number | null): string => (share === null ? "-" : `${Math.round(share * 100)}%`);

function rowOf(score: Score, cases: number): string[] {
  const { reviewers, minVotes, costUsd, ms } = score;
  return [
    reviewers.length > 1 ? `panel, ${countOf(minVotes, "vote")}` : printableLine(reviewers.join()),
    score.crossCheck ? "on" : "off",
    percent(score.precision),
    percent(score.recall),
    score.f1?.toFixed(2) ?? "-",
    ...[score.findings, score.falseAlarms, score.incomplete].map(String),
    costUsd === null ? "unknown" : formatCost(costUsd),
    ms === null ? "unknown" : formatDuration(ms / cases),
  ];
}

const TRAFFIC_HEADER = ["Reviewer", "Checked", "Requests", "Rounds", "Sent"];

function trafficRowOf(score: Score, cases: number): string[] {
  const mean = (total: number | null, unit = ""): string =>
    total === null ? "unknown" : `${(total / cases).toFixed(1)}${unit}`;
  const { requests, rounds, bytes } = score;
  return [...rowOf(score, cases).slice(0, 2), mean(requests), mean(rounds), mean(bytes && bytes / 1000, " KB")];
}

/** In a narrow window each reviewer's name goes above its rows. */
function layOut(rows: readonly string[][], screen: Screen): string[] {
  const wide = columns(rows, 2);
  if (wide.every((line) => line.length <= screen.width)) return wide;
  const figures = rows.map((row) => row.slice(1));
  return columns(figures, 1).flatMap((line, at) => {
    const name = rows[at]?.[0] ?? "";
    return at === 0 || name === rows[at - 1]?.[0] ? line : [paint(screen, "cyan", name), line];
  });
}

export function renderScoreTable(evaluation: Evaluation, screen: Screen): string {
  const { cases, cleanCases, defects, judge, scores, notScored, warnings } = evaluation;
  function table(titles: string[], cellsOf: typeof rowOf): string[] {
    const [header = "", ...rows] = layOut([titles, ...scores.map((score) => cellsOf(score, cases))], screen);
    return rows.length > 0 ? [paint(screen, "bold", header), ...rows] : [];
  }
  const bullet = (text: string): string[] => hang(screen, "  - ", printableLine(text));
  const unshown = warnings.length - MOST_WARNINGS;
  const legend = [
    `${countOf(cases, "change")} (${cleanCases} clean) with ${countOf(defects, "known defect")}.`,
    `Findings were matched by place and ${judge ? `by the judge ${judge}` : "by their words; --judge lets a model decide"}.`,
    "Checked: with the cross-check. Cost is for all changes, and time and what was sent for one on average.",
  ];
  return joinBlocks([
    table(HEADER, rowOf),
    scores.some(({ requests }) => requests) ? table(TRAFFIC_HEADER, trafficRowOf) : [],
    section(screen, "Warnings", [
      ...warnings.slice(0, MOST_WARNINGS).flatMap(({ text, cases }) => bullet(`${text} (${countOf(cases, "change")})`)),
      ...(unshown > 0 ? bullet(`and ${unshown} more, which --format json lists`) : []),
    ]),
    section(
      screen,
      "Not scored",
      notScored.flatMap(({ id, reason }) => bullet(`${id}: ${reason}`)),
    ),
    hang(screen, "", printableLine(legend.join(" "))),
    evaluation.status === "failed" ? [paint(screen, "red", "No change got a valid review, so there is no score.")] : [],
  ]);
}
