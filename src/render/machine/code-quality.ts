import { sha256 } from "../../base/hash.ts";
import { collapseSpaces } from "../../base/text/text.ts";
import type { Report } from "../../finding/report.ts";
import { headline, isComplete } from "../verdict.ts";
import { findingMessage } from "./finding-message.ts";

const SEVERITY_NAMES = { critical: "critical", warning: "major", info: "info" } as const;

/** GitLab refuses an entry without a place. */
const locationOf = (file: string | null, line: number | null): object => ({
  path: file ?? ".",
  lines: { begin: line ?? 1 },
});

/** GitLab's Code Quality report. It has no field for a status, so an incomplete review is an entry of its own. */
export function toCodeQuality(report: Report): object[] {
  const entries = report.findings.map((finding, index, all) => ({
    description: findingMessage(finding, asSentence).replaceAll("\n\n", " "),
    check_name: `quorum/${finding.category}`,
    // GitLab shows only one of the entries that share a fingerprint.
    fingerprint: sha256(`${finding.id} ${all.slice(0, index).filter(({ id }) => id === finding.id).length}`),
    severity: SEVERITY_NAMES[finding.severity],
    location: locationOf(finding.file, finding.line),
  }));
  if (isComplete(report)) return entries;
  const gap = { description: headline(report), check_name: "quorum/incomplete", fingerprint: sha256("incomplete") };
  return [{ ...gap, severity: "major", location: locationOf(null, null) }, ...entries];
}

const asSentence = (text: string): string => collapseSpaces(text).replace(/[^.!?]$/u, "$&.");
