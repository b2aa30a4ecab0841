import { shorten } from "../../../base/text.ts";
import type { Report } from "../../../finding/report.ts";
import { totalCost } from "../../../render/figures.ts";
import type { Story } from "./memory.ts";

const LONGEST_ACCOUNT = 2000;

/** The story so far, with this run added. `sawAll`: no file was left out for having been reviewed before. */
export function continueStory(before: Story | undefined, head: string, report: Report, sawAll: boolean): Story {
  const asked = report.reviewers.some(
    ({ calls, cachedCalls, status }) => calls + cachedCalls > 0 || status === "failed",
  );
  const told = shorten(report.summary.trim(), LONGEST_ACCOUNT);
  const overview = (sawAll && told) || before?.overview || told;
  const latest = told || (before?.head === head ? before.latest : "");
  const reviewers = report.reviewers.map(({ name, reason: _, ...figures }) => ({
    name: shorten(name, 200),
    ...figures,
  }));
  return {
    head,
    overview,
    latest: latest === overview ? "" : latest,
    reviewers: asked ? reviewers : (before?.reviewers ?? []),
    costUsd: totalCost([before ? before.costUsd : 0, ...(asked ? reviewers : []).map(({ costUsd }) => costUsd)]),
  };
}
