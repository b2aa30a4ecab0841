import { findingBullet } from "../../hosts/github/fix-pull-request.ts";
import { commitLink, commitMarkdown, reviewBlocks } from "../../hosts/github/issue-body.ts";
import { formatPlace } from "../../render/figures.ts";
import { alert, dotted, fitBody, paragraphs } from "../../render/markdown/blocks.ts";
import type { Dialect } from "../../render/markdown/dialect.ts";
import { markdownCode, markdownLine } from "../../render/markdown/text.ts";
import { headline, listedDrops } from "../../render/verdict.ts";
import type { Choice } from "./choose-commits.ts";
import { describeLeftOut } from "./log-outcome.ts";
import { isQuietSkip, type Outcome, type Reviewed } from "./push-run.ts";

/** The log names them all. */
const MOST_COMMITS_LINKED = 200;
const ROOM_FOR_THE_REST = 40_000;

const warning = (text: string): string => alert("WARNING", markdownLine(text));

const folded = (title: string, items: readonly string[]): string =>
  items.length > 0 ? `<details><summary>${title}</summary>\n\n${items.join("\n")}\n\n</details>` : "";

export function renderJobSummary(
  dialect: Dialect,
  choice: Choice,
  outcomes: readonly Outcome[],
  limit: number,
): string {
  const { leftOut, notice } = choice;
  const share = (limit - ROOM_FOR_THE_REST) / outcomes.length;
  const links = leftOut.slice(-MOST_COMMITS_LINKED).map((sha) => commitLink(dialect, sha));
  return paragraphs([
    "## Quorum",
    notice && markdownLine(outcomes.length === 0 ? `Nothing to review: ${notice}.` : `In this push ${notice}.`),
    leftOut.length > 0 && paragraphs([warning(describeLeftOut(choice)), links.join(" ")]),
    ...outcomes.map((outcome) =>
      paragraphs([`### ${commitMarkdown(dialect, outcome)}`, describe(dialect, outcome, share)]),
    ),
  ]);
}

function describe(dialect: Dialect, outcome: Outcome, limit: number): string {
  if (outcome.kind === "broken") return warning(`Not reviewed. ${outcome.reason}`);
  return isQuietSkip(outcome) ? markdownLine(headline(outcome.report)) : describeReview(dialect, outcome, limit);
}

function describeReview(dialect: Dialect, outcome: Reviewed, limit: number): string {
  const { report, issue, fix, problems } = outcome;
  const { head, parts } = reviewBlocks(dialect, outcome);
  const links = [issue && `[Issue ${issue.number}](${issue.html_url})`, fix?.url && `[Draft fix](${fix.url})`];
  const dropped = listedDrops(report).map(
    (entry) => `- ${markdownCode(formatPlace(entry))} ${markdownLine(`${entry.title}: ${entry.reason}`)}`,
  );
  const unpatched = fix?.leftOut.map((entry) => findingBullet(dialect, outcome, entry)) ?? [];
  head.unshift(dotted(links), ...problems.map(warning));
  parts.push(folded("Not patched", unpatched), folded("Not filed", dropped), ...report.notices.map(markdownLine));
  return fitBody(dialect, { head, parts }, limit);
}
