import { countOf, oneLine } from "../base/text/text.ts";
import type { Finding } from "../finding/report.ts";

/** A finding in one line, for a log or the gate's feedback: `src/total.ts:3-4 (critical) Subtracts instead of adding`. */
export function shortForm({ file, line, endLine, alsoAt, severity, title, rule }: Finding): string {
  const place = [file, [line, endLine].filter(Boolean).join("-")].filter(Boolean).join(":");
  const others = alsoAt.length > 0 ? `, also at ${countOf(alsoAt.length, "other place")}` : "";
  return `${oneLine(place, 300)} (${severity}${others}) ${oneLine(title, 160)}${rule ? ` (rule: ${oneLine(rule, 200)})` : ""}`;
}
