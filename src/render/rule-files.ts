import type { Report } from "../finding/report.ts";

const MOST_LISTED = 20;

/** The rule files that reached a reviewer, in one line; empty if none did. `show` makes a path safe for its format. */
export function listRuleFiles({ rules = [] }: Pick<Report, "rules">, show: (path: string) => string): string {
  const more = rules.length > MOST_LISTED ? ` and ${rules.length - MOST_LISTED} more` : "";
  return (
    rules
      .slice(0, MOST_LISTED)
      .map(({ file }) => show(file))
      .join(", ") + more
  );
}
