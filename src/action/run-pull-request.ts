import { QuorumError } from "../errors.ts";
import type { ActionContext } from "./context.ts";

export async function runPullRequest(_context: ActionContext): Promise<void> {
  throw new QuorumError("This build cannot review pull requests.", "Use `quorum --base REF`.");
}
