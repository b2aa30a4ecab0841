import { messageOf } from "../../base/errors.ts";
import { collapseSpaces, shorten } from "../../base/text/text.ts";
import { HostError } from "../host.ts";

/** A key of a workflow's `permissions`. */
export type Scope = "actions" | "contents" | "issues" | "pull-requests";

export const grantAdvice = (permission: string, opening = "Add"): string =>
  `${opening} \`${permission}\` under \`permissions:\` in the workflow, or give the token that access.`;

export const fetchAdvice = grantAdvice("contents: read", "If it still exists, add");

const ALLOW_PULL_REQUESTS =
  'Turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General.';

type Headers = Readonly<Record<string, string | undefined>>;
type Failed = Readonly<{ status?: number; response?: { headers: Headers } }>;

function waitSecondsOf(headers: Headers): number | undefined {
  if (Number(headers["retry-after"]) >= 0) return Number(headers["retry-after"]);
  if (headers["x-ratelimit-remaining"] !== "0") return undefined;
  return Math.max(0, Number(headers["x-ratelimit-reset"] ?? 0) - Date.now() / 1000) + 1;
}

/** Names the cause of a failed request. `permission` is the line that would allow it, such as `issues: write`. */
export function explainFailure(error: unknown, request: string, permission: string): HostError {
  const { status = 500, response } = error as Failed;
  const detail = shorten(collapseSpaces(messageOf(error).replace(/ - https:\S+$/, "")), 400).replace(/\.$/, "");
  const explain = (code: HostError["code"], problem: string, nextStep: string, waitSeconds?: number): HostError =>
    new HostError(code, problem, nextStep, { status, message: detail, waitSeconds });
  const said = `${request} (${response ? `${status}: ` : ""}${detail})`;
  const wait = waitSecondsOf(response?.headers ?? {});

  if (status === 429 || (status === 403 && (wait !== undefined || /rate limit/i.test(detail)))) {
    // Without a header, GitHub's docs ask for a minute.
    return explain("rate-limit", `GitHub's rate limit stopped ${said}.`, "Run it again later.", wait ?? 60);
  }
  if (status >= 500) return explain("unsure", `GitHub did not answer ${said}.`, "Run it again later.");
  if (status === 401) {
    return explain("refused", `GitHub did not accept the token for ${said}.`, "Set GITHUB_TOKEN to a valid one.");
  }
  if (/not permitted to create/i.test(detail))
    return explain("refused", `GitHub refused ${said}.`, ALLOW_PULL_REQUESTS);
  if (status === 403 && /not accessible|forbidden|must have|permission/i.test(detail)) {
    return explain("permission", `The token may not ${said}.`, grantAdvice(permission));
  }
  const nextStep =
    status === 404 ? "Check that it exists and that the token can see it." : "Mend that, then try again.";
  return explain("refused", `GitHub refused ${said}.`, nextStep);
}
