import type { Finding } from "../../finding/report.ts";
import type { Dismissal } from "../local/store/dismissals.ts";

/** These block a commit even after `max-reviews` rounds, and an agent is not told how to dismiss them. */
export const isProven = ({ support, category }: Finding): boolean =>
  support === "checked" && (category === "secret" || category === "conflict-marker");

export const isSerious = ({ severity, crossCheck }: Finding): boolean =>
  severity === "critical" || (severity === "warning" && crossCheck !== "unsure");

/** The dismissal that lifts this finding. One made on a gate review may be the agent's own, so it needs a reason. */
export const dismissalOf = (finding: Finding, dismissals: readonly Dismissal[]): Dismissal | undefined =>
  dismissals.find((entry) => entry.id === finding.id && (entry.door !== "gate" || Boolean(entry.reason?.trim())));
