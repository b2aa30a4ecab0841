import { HostError } from "../host.ts";
import type { GitHub } from "./client.ts";

export const WORKFLOW_ACCOUNT = "github-actions[bot]";

/** The login under which the token writes. Only what that account wrote can be Quorum's own. */
export async function findOwnLogin(github: GitHub): Promise<string> {
  // A workflow's or an app's token starts with `ghs_`, and may not call `GET /user`.
  const user = github.token?.startsWith("ghs_")
    ? undefined
    : await github.read<{ login?: string }>("contents", "GET /user").catch(ignoreRefusal);
  if (user?.login) return user.login;
  const app = await github
    .graphql<{ viewer?: { login?: string } }>("contents", "query { viewer { login } }")
    .catch(() => undefined);
  return app?.viewer?.login?.replace(/(\[bot\])?$/, "[bot]") ?? WORKFLOW_ACCOUNT;
}

/** An outage must not make us guess: under the wrong name we would find none of our comments, and repeat them. */
function ignoreRefusal(error: unknown): undefined {
  if (error instanceof HostError && (error.code === "permission" || error.code === "refused")) return undefined;
  throw error;
}
