import { shorten } from "../../../base/text/text.ts";
import type { Report } from "../../../finding/report.ts";
import { totalCost } from "../../../render/figures.ts";
import type { Recap } from "./memory.ts";

const LONGEST_SUMMARY = 2000;
const MOST_HANDLED = 300;

export const addHandled = (recap: Recap, keys: readonly string[]): Recap =>
  keys.length > 0 ? { ...recap, handled: [...(recap.handled ?? []), ...keys].slice(-MOST_HANDLED) } : recap;

/** The recap of the earlier runs, with this one added. `sawAll`: no file was left out for having been reviewed before. */
export function updateRecap(before: Recap | undefined, head: string, report: Report, sawAll: boolean): Recap {
  const asked = report.reviewers.some(
    ({ calls, cachedCalls, status }) => calls + cachedCalls > 0 || status === "failed",
  );
  const summary = shorten(report.summary.trim(), LONGEST_SUMMARY);
  const overview = (sawAll && summary) || before?.overview || summary;
  const latest = summary || (before?.head === head ? before.latest : "");
  const reviewers = report.reviewers.map(({ name, reason: _, ...figures }) => ({
    name: shorten(name, 200),
    ...figures,
  }));
  return {
    head,
    handled: before?.handled,
    overview,
    latest: latest === overview ? "" : latest,
    reviewers: asked ? reviewers : (before?.reviewers ?? []),
    costUsd: totalCost([before ? before.costUsd : 0, ...(asked ? reviewers : []).map(({ costUsd }) => costUsd)]),
  };
}
