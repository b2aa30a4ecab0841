import type { ReviewerRecord } from "../finding/report.ts";
import type { Seat } from "../reviewers/reviewer.ts";
import type { Call, Outcome } from "./calls/call.ts";
import { scanAddedLines } from "./checks/checks.ts";
import type { ReviewRequest } from "./request.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

type Request = Pick<ReviewRequest, "change" | "config" | "onProgress" | "signal"> & Readonly<{ seat: Seat }>;

/**
 * Asks one reviewer one question about a change, behind the same masking, cache, cost cap and timeout as a review.
 * `write` takes code from the workspace's `source`, and passes any other text through its `masker`. With `explores`,
 * the reviewer gets the tools over the change's tree. For several questions under one cap, use `withWorkspace`.
 */
export function askReviewer<Value extends object>(
  { seat, ...request }: Request,
  write: (workspace: Workspace) => Promise<Omit<Call<Value>, "stage">>,
): Promise<Outcome<Value> & Readonly<{ usage?: ReviewerRecord; notices: readonly string[] }>> {
  return withWorkspace({ ...request, seats: [seat] }, async (workspace) => {
    const [panelist] = workspace.panelists;
    if (!panelist) return { failure: { kind: "fatal", reason: "It is not a model." }, notices: [] };
    // This teaches the masker the change's secrets, so that it hides them in any other text too.
    await scanAddedLines(workspace.selection.toCheck, workspace.masker);
    const outcome = await panelist.ask({ ...(await write(workspace)), stage: "review" });
    return { ...outcome, usage: panelist.record(), notices: [...workspace.notices] };
  });
}
