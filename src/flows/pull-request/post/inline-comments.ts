import { byImportance } from "../../../finding/order.ts";
import type { Change } from "../../../git/change/change.ts";
import { versionsOf } from "../../../git/change/changed-files.ts";
import { diffContents, type FileContent, type FileDiff, readContents } from "../../../git/change/file-diff.ts";
import { MAX_FILE_BYTES } from "../../../git/change/limits.ts";
import type { Anchor, Draft } from "../../../hosts/host.ts";
import { paragraphs } from "../../../render/markdown/blocks.ts";
import type { Dialect } from "../../../render/markdown/dialect.ts";
import { findingMarkdown, titleMarkdown } from "../../../render/markdown/finding.ts";
import type { Tracked } from "../../tracking/tracked.ts";
import { commentMarker, readCommentMarker } from "../memory/memory.ts";
import { anchorOf, suggestionOf } from "./anchors.ts";

export type InlineComment = Draft & Readonly<{ findings: readonly Tracked[] }>;

/** A comment leaves this much room for the lines that will say "Fixed". */
const FIXED_LINES_ROOM = 8000;
const MOST_IN_ONE_COMMENT = 10;

const bestSupportedFirst = (a: Tracked, b: Tracked): number =>
  Number(a.support === "single") - Number(b.support === "single") || byImportance(a, b);

const shareLine = (a: Anchor, b: Anchor): boolean =>
  a.path === b.path && a.side === b.side && (a.first === b.first || a.last === b.last);

function commentOf(dialect: Dialect, anchor: Anchor, findings: readonly Tracked[], diff: FileDiff): InlineComment {
  const texts = findings
    .toSorted(byImportance)
    .map((finding) => findingMarkdown(dialect, finding, { suggestion: suggestionOf(dialect, finding, anchor, diff) }));
  return { anchor, findings, body: dialect.escape(paragraphs([commentMarker(findings), texts.join("\n\n---\n\n")])) };
}

/** To a code host UTF-16 is binary, and it may hide a large diff. One comment there would fail the whole review. */
const hostShowsDiff = (file: FileContent): boolean =>
  file.markedEncodings.every((encoding) => encoding === "utf-8") &&
  versionsOf(file).every(({ size }) => size <= MAX_FILE_BYTES);

/** The comments for new findings. Whatever gets none is shown in the summary. */
export async function planComments(
  dialect: Dialect,
  change: Change,
  fresh: readonly Tracked[],
  most: number,
): Promise<InlineComment[]> {
  const wanted = fresh.filter(({ severity }) => severity !== "info").sort(bestSupportedFirst);
  const paths = new Set(wanted.map(({ file }) => file));
  const files = change.files.filter((file) => versionsOf(file).some(({ path }) => paths.has(path)));
  const { text } = await readContents(change.repo, files);
  const diffs = await diffContents(change.repo, text.filter(hostShowsDiff));

  const comments: InlineComment[] = [];
  for (const finding of wanted) {
    const diff = diffs.find(({ path }) => path === finding.file);
    const anchor = diff && anchorOf(finding, diff);
    if (!diff || !anchor) continue;
    const shared = comments.find((comment) => shareLine(comment.anchor, anchor));
    const comment = commentOf(dialect, shared?.anchor ?? anchor, [...(shared?.findings ?? []), finding], diff);
    if (comment.body.length > dialect.bodyLimit - FIXED_LINES_ROOM || comment.findings.length > MOST_IN_ONE_COMMENT)
      continue;
    if (shared) comments[comments.indexOf(shared)] = comment;
    else if (comments.length < most) comments.push(comment);
  }
  return comments;
}

const FIXED_LINES = /^(\s*✅ \*\*Fixed\*\*.*)*\s*/;

/** A posted comment with its findings' present states. What it said stays as it was. */
export function restate(body: string, findings: readonly Tracked[]): string {
  const fixed = findings.flatMap((finding) => {
    if (finding.state !== "fixed") return [];
    return `✅ **Fixed** in ${finding.fixedIn?.slice(0, 7)}${findings.length > 1 ? `: ${titleMarkdown(finding)}` : "."}`;
  });
  return paragraphs([commentMarker(findings), ...fixed, readCommentMarker(body)?.rest.replace(FIXED_LINES, "")]);
}
