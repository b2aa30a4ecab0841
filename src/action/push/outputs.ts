/** Name → description. For a push of several commits, counts are sums and URLs are the newest commit's. */
export const PUSH_OUTPUTS = {
  reviewed: "`true` if a review was had, `false` if it was skipped or failed.",
  "skip-reason": "Why nothing was reviewed, if it was skipped.",
  "diff-line-count": "Added and deleted lines, in the files that were not excluded.",
  "critical-count": "Critical findings, after merging.",
  "warning-count": "Warnings, after merging.",
  "info-count": "Findings of severity `info`, after merging.",
  "issue-url": "The issue of the pushed commit, if it has one.",
  "fix-pr-url": "The draft fix of the pushed commit, if it has one.",
  "provider-successes": "Reviewers that gave a valid review, comma-separated.",
  "provider-failures": "Reviewers that failed, comma-separated.",
  "provider-skips": "Reviewers that were not seated for want of a credential, comma-separated.",
};
