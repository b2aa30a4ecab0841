import { type Finding, isAtLeast, type Severity } from "../finding/report.ts";
import type { Settings } from "./options/table.ts";

type Threshold = "failOn" | "minSeverity";

/** The value that holds for a file: that of the nearest settings file above it which gives one. */
export function thresholdAt<Key extends Threshold>(
  settings: Pick<Settings, Key | "folders">,
  key: Key,
  path: string | null,
): Severity | "never" {
  return settings.folders?.findLast((own) => own[key] && path?.startsWith(own.folder))?.[key] ?? settings[key];
}

/** Whether a finding is as grave as this setting asks, in any of its places. */
export const reaches = <Key extends Threshold>(
  finding: Finding,
  settings: Pick<Settings, Key | "folders">,
  key: Key,
): boolean =>
  [finding, ...finding.alsoAt].some(({ file }) => isAtLeast(finding.severity, thresholdAt(settings, key, file)));
