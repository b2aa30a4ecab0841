import { markFindings } from "../../finding/identity/follow.ts";
import type { Report } from "../../finding/report.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { runReview } from "../../review/review.ts";
import { saveLastReview } from "./store/last-review.ts";

/** Reviews a change in the user's clone. With `isSaved`, `fix` and `dismiss` now know its findings. */
export async function reviewAndSave(request: ReviewRequest): Promise<Readonly<{ report: Report; isSaved: boolean }>> {
  const report = await runReview(request);
  const marked = await markFindings(codeAfter(request.change), report.findings);
  return { report, isSaved: await saveLastReview(request.change.repo, report.status, marked, "terminal", request) };
}
