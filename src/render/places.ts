import type { Finding, Place } from "../finding/report.ts";
import { formatPlace } from "./figures.ts";

/** A renamed helper can break hundreds of callers. JSON, SARIF and rdjson hold them all. */
const MOST_LISTED = 20;

/** The other places of a finding, each as `show` writes it, and last a count of those that are left out. */
export function listOtherPlaces(
  { alsoAt }: Pick<Finding, "alsoAt">,
  show: (place: Place) => string,
  most = MOST_LISTED,
): string[] {
  const rest = alsoAt.length - most;
  return [...alsoAt.slice(0, most).map(show), ...(rest > 0 ? [`and ${rest} more`] : [])];
}

/** "Also at: a.ts:3, b.ts:7", or nothing. Plain text, which holds file names. */
export const describeOtherPlaces = (finding: Pick<Finding, "alsoAt">): string =>
  finding.alsoAt.length > 0 ? `Also at: ${listOtherPlaces(finding, formatPlace).join(", ")}` : "";
