import type { Finding } from "../report/report.ts";
import { isKnownAs } from "../review/known.ts";
import type { Dismissal } from "../store/dismissals.ts";

/** No count lets these through, and no agent can dismiss them. */
export const isProven = ({ support, category }: Finding): boolean =>
  support === "checked" && (category === "secret" || category === "conflict-marker");

export const isSerious = ({ severity, crossCheck }: Finding): boolean =>
  severity === "critical" || (severity === "warning" && crossCheck !== "unsure");

/** The dismissal that lifts this finding. One made on a gate review may be the agent's own, so it needs a reason. */
export function dismissalOf(finding: Finding, dismissals: readonly Dismissal[]): Dismissal | undefined {
  const counts = ({ door, reason, id }: Dismissal): boolean =>
    isProven(finding) ? door !== "gate" && id === finding.id : door !== "gate" || Boolean(reason?.trim());
  return dismissals.find((dismissal) => counts(dismissal) && isKnownAs(finding, dismissal));
}
