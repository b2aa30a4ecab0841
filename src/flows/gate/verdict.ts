import { type Finding, isAtLeast } from "../../finding/report.ts";
import type { Settings } from "../../settings/options/table.ts";
import type { Dismissal } from "../local/store/dismissals.ts";

/** These block a commit even after `max-reviews` rounds, and an agent is not told how to dismiss them. */
export const isProven = ({ support, category }: Finding): boolean =>
  support === "checked" && (category === "secret" || category === "conflict-marker");

export type Threshold = Settings["blockOn"];

/** Whether it blocks under this `block-on`. Doubt spares all but a critical finding. */
export const isSerious = (finding: Finding, blockOn: Threshold): boolean =>
  isProven(finding) ||
  (isAtLeast(finding.severity, blockOn) && (finding.severity === "critical" || finding.crossCheck !== "unsure"));

export const stricterOf = (one: Threshold, other: Threshold): Threshold =>
  one === "never" || isAtLeast(one, other) ? other : one;

/** The dismissal that lifts this finding. One made on a gate review may be the agent's own, so it needs a reason. */
export const dismissalOf = (finding: Finding, dismissals: readonly Dismissal[]): Dismissal | undefined =>
  dismissals.find((entry) => entry.id === finding.id && (entry.door !== "gate" || Boolean(entry.reason?.trim())));
