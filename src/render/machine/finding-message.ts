import { otherTitles } from "../../finding/identity/other-titles.ts";
import type { Finding } from "../../finding/report.ts";
import { describeOtherPlaces } from "../places.ts";
import { commandOf, describeProof, failureLines } from "../proof.ts";
import { describeSupport } from "../support.ts";

/** The label of a related location. Many viewers show no such locations, so the message names them too. */
export const SAME_CAUSE = "The same root cause";

/** All that a finding says, for formats that have one field for it. `escape` makes each foreign part safe. */
export function findingMessage(finding: Finding, escapeText: (text: string) => string): string {
  const { title, description, impact, proof } = finding;
  const parts = [
    title,
    description === title ? "" : description,
    impact && `Impact: ${impact}`,
    ...otherTitles(finding).map((other) => `Also: ${other}`),
    describeOtherPlaces(finding),
    proof && `Proof: ${describeProof(proof)}`,
    proof?.status === "reproduced" ? [`$ ${commandOf(proof)}`, ...failureLines(proof, 12)].join("\n") : "",
  ];
  const support = describeSupport(finding).replace(/^./, (first) => first.toUpperCase());
  return [...parts, `${support}.`].flatMap((part) => (part?.trim() ? escapeText(part) : [])).join("\n\n");
}
