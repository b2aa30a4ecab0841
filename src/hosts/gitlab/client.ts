import type { Environment } from "../../base/environment.ts";
import { createFetch } from "../../base/http.ts";
import { oneLine } from "../../base/text/text.ts";
import { HostError, type HostedRepository } from "../host.ts";
import { persist } from "../persist.ts";
import { type JsonAnswer, sendJson } from "../send-json.ts";
import { TOKEN_KIND } from "./variables.ts";

/**
 * One project on GitLab. A path is below the project's, unless it starts with a slash.
 * The usual client, Gitbeaker, would repeat a POST after a 502, and hand the token on to wherever a redirect leads.
 */
export type GitLab = Readonly<{
  read: <T>(path: string) => Promise<T>;
  list: <T>(path: string) => Promise<T[]>;
  /** A write that does no harm when repeated, such as an edit. */
  update: (path: string, body: object) => Promise<unknown>;
  /** A write that must happen once. After an unclear answer, `find` looks for its result before another try. */
  create: <T>(path: string, body: object, find: () => Promise<T | undefined>) => Promise<T>;
}>;

export function connectGitLab(env: Environment, { serverUrl, repository, token }: HostedRepository): GitLab {
  const fetch = createFetch(env);
  const credentials: Record<string, string> = token ? { "private-token": token } : {};

  async function send(method: string, path: string, body?: object): Promise<JsonAnswer> {
    const route = path.startsWith("/") ? path : `/projects/${encodeURIComponent(repository)}/${path}`;
    const answer = await sendJson(fetch, method, `${serverUrl}/api/v4${route}`, credentials, body);
    if (!answer.response.ok || !answer.data) throw explainFailure(answer);
    return answer;
  }

  return {
    read: async <T>(path: string) => (await persist(() => send("GET", path))).data as T,
    async list<T>(path: string) {
      const items: T[] = [];
      // GitLab takes what the token may not see out of each page, so a short page is not the last.
      for (let page = 1; ; page++) {
        const { data, response } = await persist(() => send("GET", `${path}?per_page=100&page=${page}`));
        if (!Array.isArray(data))
          throw new HostError("refused", `GitLab's answer for ${path} is not a list.`, "Check GITLAB_URL.");
        items.push(...data);
        if (!response.headers.get("x-next-page") && !response.headers.get("link")?.includes('rel="next"')) return items;
      }
    },
    update: (path, body) => persist(() => send("PUT", path, body)),
    create: <T>(path: string, body: object, find: () => Promise<T | undefined>) =>
      persist(async () => (await send("POST", path, body)).data as T, find),
  };
}

function explainFailure({ request, response: { status, headers }, data }: JsonAnswer): HostError {
  const { error, error_description, message: text = error_description ?? error ?? "" } = Object(data);
  const whole = oneLine(typeof text === "string" ? text : JSON.stringify(text), 400);
  const message = whole.replace(/^\d{3} |\.$/g, "");
  const said = `${request} (${[status, message].filter(Boolean).join(": ")})`;
  const explain = (code: HostError["code"], problem: string, nextStep: string, waitSeconds?: number): HostError =>
    new HostError(code, problem, nextStep, { status, message, waitSeconds });
  const setToken = `Set GITLAB_TOKEN to ${TOKEN_KIND}.`;

  if (status === 429) {
    const wait = Number(headers.get("retry-after")) || 60;
    return explain("rate-limit", `GitLab's rate limit stopped ${said}.`, "Run it again later.", wait);
  }
  if (status >= 500) return explain("unsure", `GitLab did not answer ${said}.`, "Run it again later.");
  if (error === "insufficient_scope") return explain("permission", "The token lacks the scope `api`.", setToken);
  if (status === 401) return explain("permission", `GitLab wants a valid token for ${said}.`, setToken);
  if (status === 403) return explain("permission", `The token may not ${said}.`, setToken);
  if (status < 400) {
    const answer = status < 300 ? "no JSON" : `a redirect to ${headers.get("location")}`;
    return explain("refused", `The answer to ${request} is ${answer}.`, "Check GITLAB_URL and the remote's address.");
  }
  const nextStep =
    status === 404 ? "Check that it exists and that GITLAB_TOKEN can see it." : "Mend that, then try again.";
  return explain("refused", `GitLab refused ${said}.`, nextStep);
}
