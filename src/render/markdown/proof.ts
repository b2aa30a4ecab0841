import { extname } from "node:path";
import { shorten } from "../../base/text/text.ts";
import { otherEdits } from "../../finding/proof.ts";
import type { Finding } from "../../finding/report.ts";
import { fixDiff } from "../fix-diff.ts";
import { commandOf, describeProof, failureLines } from "../proof.ts";
import { paragraphs } from "./blocks.ts";
import { markdownBlock, markdownCode, markdownLine } from "./text.ts";

const MOST_OUTPUT = { lines: 20, characters: 2000 };
/** In a comment, the finding's own texts need the rest. */
const LONGEST_IN_COMMENT = 8000;

/** The command, the assertion that failed, and the test, folded. */
export function proofMarkdown(finding: Finding, isComment: boolean): string {
  const { proof } = finding;
  if (!proof) return "";
  const verdict = `**Proof:** ${markdownLine(shorten(describeProof(proof), 600))}`;
  if (proof.status !== "reproduced") return verdict;
  const fitting = (markdown: string, what: string): string =>
    isComment && markdown.length > LONGEST_IN_COMMENT ? `*The ${what} is too long to show.*` : markdown;
  const run = [`$ ${commandOf(proof)}`, ...failureLines(proof, MOST_OUTPUT.lines)].join("\n");
  const edits = otherEdits(finding).flatMap((edit) => [
    `**Tested fix,** at ${markdownCode(`${edit.file}:${edit.line}`)}:`,
    markdownBlock(
      fixDiff(edit)
        .map(({ sign, text }) => sign + text)
        .join("\n"),
      "diff",
    ),
  ]);
  const { file, content } = proof;
  return paragraphs([
    fitting(paragraphs(edits), "tested fix"),
    verdict,
    markdownBlock(shorten(run, MOST_OUTPUT.characters), "text"),
    file &&
      content &&
      fitting(
        paragraphs([
          "<details><summary>The test</summary>",
          markdownCode(file),
          markdownBlock(content, extname(file).replace(/\W/g, "")),
          "</details>",
        ]),
        "test",
      ),
  ]);
}
