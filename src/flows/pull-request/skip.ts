import type { PullRequest } from "../../hosts/host.ts";
import type { Settings } from "../../settings/options/table.ts";

/** Why the settings ask for no review of this pull request, if they do. */
export function findSkipReason(
  { isDraft, labels }: PullRequest,
  { skipDrafts, skipLabels }: Settings,
): string | undefined {
  if (skipDrafts && isDraft) return "the pull request is a draft (`skip-drafts`)";
  const label = skipLabels.find((name) => labels.some((own) => own.toLowerCase() === name.toLowerCase()));
  return label && `the pull request has the label "${label}" (\`skip-labels\`)`;
}
