import { otherTitles } from "../../finding/identity/other-titles.ts";
import type { Finding } from "../../finding/report.ts";
import { describeSupport } from "../support.ts";

/** All that a finding says, for formats that have one field for it. `escape` makes each foreign part safe. */
export function findingMessage(finding: Finding, escapeText: (text: string) => string): string {
  const { title, description, impact } = finding;
  const parts = [
    title,
    description === title ? "" : description,
    impact && `Impact: ${impact}`,
    ...otherTitles(finding).map((other) => `Also: ${other}`),
  ];
  const support = describeSupport(finding).replace(/^./, (first) => first.toUpperCase());
  return [...parts, `${support}.`].flatMap((part) => (part?.trim() ? escapeText(part) : [])).join("\n\n");
}
