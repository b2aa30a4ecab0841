/** Name → description. A pull request also sets the push door's outputs, but for the issue and the fix. */
export const PULL_REQUEST_OUTPUTS = {
  status: "For a pull request: `reviewed`, `partial`, `checks-only`, `skipped` or `failed`.",
  "summary-url": "The summary comment of the pull request, if it has one.",
};
