import { otherTitles } from "../../finding/identity/other-titles.ts";
import type { Finding } from "../../finding/report.ts";
import { proofMarkdown } from "../markdown/proof.ts";
import { markdownProse } from "../markdown/text.ts";
import { describeOtherPlaces } from "../places.ts";
import { commandOf, describeProof, failureLines } from "../proof.ts";
import { describeSupport } from "../support.ts";

/** The label of a related location. Many viewers show no such locations, so the message names them too. */
export const SAME_CAUSE = "The same root cause";

/** All that a finding says, for formats that have one field for it. `escape` makes each foreign part safe. */
export function findingMessage(finding: Finding, escapeText: (text: string) => string): string {
  const { proof } = finding;
  const parts = [
    proof && `Proof: ${describeProof(proof)}`,
    proof?.status === "reproduced" && [`$ ${commandOf(proof)}`, ...failureLines(proof, 12)].join("\n"),
  ];
  return messageWith(
    finding,
    escapeText,
    parts.flatMap((part) => (part ? escapeText(part) : [])),
  );
}

/** The same as safe Markdown, which can also hold a proof's test, folded. */
export const markdownMessage = (finding: Finding): string =>
  messageWith(finding, markdownProse, [proofMarkdown(finding, true)].filter(Boolean));

function messageWith(finding: Finding, escapeText: (text: string) => string, proof: readonly string[]): string {
  const { title, description, impact } = finding;
  const parts = [
    title,
    description === title ? "" : description,
    impact && `Impact: ${impact}`,
    ...otherTitles(finding).map((other) => `Also: ${other}`),
    describeOtherPlaces(finding),
  ];
  const support = describeSupport(finding).replace(/^./, (first) => first.toUpperCase());
  const texts = parts.flatMap((part) => (part?.trim() ? escapeText(part) : []));
  return [...texts, ...proof, escapeText(`${support}.`)].join("\n\n");
}
