import { shorten } from "../../base/text/text.ts";
import { analyzeImpact } from "../../code/call-graph.ts";
import type { CodeIndex } from "../../code/questions.ts";
import type { Impact } from "../../finding/impact.ts";
import type { FileDiff } from "../../git/change/file-diff.ts";
import { excludedBy } from "../../settings/excluded-by.ts";
import type { ReviewRequest } from "../request.ts";

export const NO_IMPACT: Impact = { symbols: [], breaks: [], unanalysed: [] };
const MOST_FILES_NAMED = 5;

export async function traceImpact(
  request: ReviewRequest,
  diffs: readonly FileDiff[],
  index: CodeIndex,
): Promise<Impact> {
  if (!request.config.settings.impact) return NO_IMPACT;
  const impact = await analyzeImpact(index, diffs);
  // A file that only a new rule excludes still gets the built-in checks.
  const isExcluded = excludedBy(request.config.exclusions.filter(({ isNew }) => !isNew));
  return { ...impact, breaks: impact.breaks.filter(({ file }) => !isExcluded(file ?? "")) };
}

export function impactNotices({ unanalysed }: Impact): string[] {
  if (unanalysed.length === 0) return [];
  const named = unanalysed.slice(0, MOST_FILES_NAMED).map(({ file, reason }) => `${file} (${shorten(reason, 120)})`);
  const more = unanalysed.length > named.length ? ` and ${unanalysed.length - named.length} more` : "";
  return [`The call graph could not fully analyse ${named.join(", ")}${more}.`];
}
