import type { Finding } from "../report/report.ts";
import { isKnownAs } from "../review/known.ts";
import type { Dismissal } from "../store/dismissals.ts";

/** No count lets these through, and no agent is told how to dismiss them. */
export const isProven = ({ support, category }: Finding): boolean =>
  support === "checked" && (category === "secret" || category === "conflict-marker");

export const isSerious = ({ severity, crossCheck }: Finding): boolean =>
  severity === "critical" || (severity === "warning" && crossCheck !== "unsure");

/** A proof is named by its own id alone, never by a likeness. */
export const isAbout = (dismissal: Dismissal, finding: Finding): boolean =>
  isProven(finding) ? dismissal.id === finding.id : isKnownAs(finding, dismissal);

/** The dismissal that lifts this finding. One made on a gate review may be the agent's own, so it needs a reason. */
export const dismissalOf = (finding: Finding, dismissals: readonly Dismissal[]): Dismissal | undefined =>
  dismissals.find((entry) => isAbout(entry, finding) && (entry.door !== "gate" || Boolean(entry.reason?.trim())));
