import type { ReviewerRecord } from "../finding/report.ts";
import type { Seat } from "../reviewers/reviewer.ts";
import type { Call, CallFailure, Outcome } from "./calls/call.ts";
import type { Panelist } from "./calls/panelist.ts";
import { scanAddedLines } from "./checks/checks.ts";
import type { ReviewRequest } from "./request.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

export type Request = Pick<ReviewRequest, "change" | "config" | "onProgress" | "signal"> & Readonly<{ seat: Seat }>;
export type Asked<T> = T & Readonly<{ usage?: ReviewerRecord; notices: readonly string[] }>;

/** Opens one reviewer for questions about a change, behind the same masking, cache, cost cap and timeout as a review. */
export function withReviewer<T extends object>(
  { seat, ...request }: Request,
  use: (workspace: Workspace, panelist: Panelist) => Promise<T>,
): Promise<Asked<T | Readonly<{ failure: CallFailure }>>> {
  return withWorkspace({ ...request, seats: [seat] }, async (workspace) => {
    const [panelist] = workspace.panelists;
    if (!panelist) return { failure: { kind: "fatal", reason: "It is not a model." }, notices: [] };
    // This teaches the masker the change's secrets, so that it hides them in any other text too.
    await scanAddedLines(workspace.selection.toCheck, workspace.masker);
    const result = await use(workspace, panelist);
    return { ...result, usage: panelist.record(), notices: [...workspace.notices] };
  });
}

/**
 * Asks one question. `write` takes code from the workspace's `source`, and passes any other text through its `masker`.
 * With `explores`, the reviewer gets the tools over the change's tree.
 */
export function askReviewer<Value extends object>(
  request: Request,
  write: (workspace: Workspace) => Promise<Omit<Call<Value>, "stage">>,
): Promise<Asked<Outcome<Value>>> {
  return withReviewer(request, async (workspace, panelist) =>
    panelist.ask({ ...(await write(workspace)), stage: "review" }),
  );
}
