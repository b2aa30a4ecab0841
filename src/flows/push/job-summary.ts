import { fitBody } from "../../hosts/github/body.ts";
import { paragraphs } from "../../hosts/github/finding-markdown.ts";
import { leftOutMarkdown } from "../../hosts/github/fix-pull-request.ts";
import { commitLink, commitMarkdown, reviewBlocks } from "../../hosts/github/issue-body.ts";
import type { Site } from "../../hosts/github/links.ts";
import { formatPlace } from "../../render/figures.ts";
import { markdownCode, markdownLine } from "../../render/markdown/text.ts";
import { headline } from "../../render/verdict.ts";
import type { Choice } from "./choose-commits.ts";
import { describeLeftOut } from "./log-outcome.ts";
import { isQuietSkip, type Outcome, type Reviewed } from "./push-run.ts";

/** The log names them all. */
const MOST_COMMITS_LINKED = 200;
const ROOM_FOR_THE_REST = 40_000;

const alert = (text: string): string => `> [!WARNING]\n> ${markdownLine(text)}`;

const folded = (title: string, items: readonly string[]): string =>
  items.length > 0 ? `<details><summary>${title}</summary>\n\n${items.join("\n")}\n\n</details>` : "";

export function renderJobSummary(site: Site, choice: Choice, outcomes: readonly Outcome[], limit: number): string {
  const { leftOut, notice } = choice;
  const share = (limit - ROOM_FOR_THE_REST) / outcomes.length;
  const links = leftOut.slice(-MOST_COMMITS_LINKED).map((sha) => commitLink(site, sha));
  return paragraphs([
    "## Quorum",
    notice && markdownLine(outcomes.length === 0 ? `Nothing to review: ${notice}.` : `In this push ${notice}.`),
    leftOut.length > 0 && paragraphs([alert(describeLeftOut(choice)), links.join(" ")]),
    ...outcomes.map((outcome) => paragraphs([`### ${commitMarkdown(site, outcome)}`, describe(site, outcome, share)])),
  ]);
}

function describe(site: Site, outcome: Outcome, limit: number): string {
  if (outcome.kind === "broken") return alert(`Not reviewed. ${outcome.reason}`);
  return isQuietSkip(outcome) ? markdownLine(headline(outcome.report)) : describeReview(site, outcome, limit);
}

function describeReview(site: Site, outcome: Reviewed, limit: number): string {
  const { report, issue, fix, problems } = outcome;
  const { head, parts } = reviewBlocks(site, outcome);
  const links = [issue && `[Issue ${issue.number}](${issue.html_url})`, fix?.url && `[Draft fix](${fix.url})`];
  const dropped = report.dropped.map(
    (entry) => `- ${markdownCode(formatPlace(entry))} ${markdownLine(`${entry.title}: ${entry.reason}`)}`,
  );
  const unpatched = fix?.leftOut.map((entry) => leftOutMarkdown(site, outcome, entry)) ?? [];
  return fitBody(
    {
      head: [links.filter(Boolean).join(" · "), ...problems.map(alert), ...head],
      parts: [
        ...parts,
        folded("Not patched", unpatched),
        folded("Not filed", dropped),
        ...report.notices.map(markdownLine),
      ],
    },
    limit,
  );
}
