import { byImportance } from "../../finding/order.ts";
import type { Finding, Report } from "../../finding/report.ts";
import { isOpen, type Tracked } from "./memory/tracked.ts";
import type { Standing } from "./post/summary.ts";

function untracked(tracked: Tracked): Finding {
  const { state: _s, commit: _c, fixedIn: _f, mark: _m, causes: _a, isStillResolved: _r, ...finding } = tracked;
  return finding;
}

/** The report on the whole pull request: this run's, with every finding that is open. */
export const wholeReport = ({ report, story, findings }: Standing): Report => ({
  ...report,
  summary: story.overview,
  findings: findings.filter(isOpen).map(untracked).sort(byImportance),
});
