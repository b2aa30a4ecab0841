import { droppedAs } from "../../finding/finding.ts";
import type { Finding } from "../../finding/report.ts";
import type { Settings } from "../../settings/options/table.ts";
import { reaches } from "../../settings/thresholds.ts";
import type { KeptAndDropped } from "../ground/ground.ts";

/** What fails the run is never hidden, nor what a built-in check found. */
export function applyMinSeverity(findings: readonly Finding[], settings: Settings): KeptAndDropped {
  const stays = (finding: Finding): boolean =>
    finding.support === "checked" || reaches(finding, settings, "minSeverity") || reaches(finding, settings, "failOn");
  return {
    findings: findings.filter(stays),
    dropped: findings
      .filter((finding) => !stays(finding))
      .map((finding) => droppedAs(finding, "severity", `It is ${finding.severity}, which is below min-severity.`)),
  };
}
