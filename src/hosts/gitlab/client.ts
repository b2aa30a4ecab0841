import type { Environment } from "../../base/environment.ts";
import { oneLine } from "../../base/text/text.ts";
import type { HostedRepository } from "../host.ts";
import { createJsonClient, type Explanation, type Failure, type JsonClient } from "../json-client.ts";
import { TOKEN_KIND } from "./variables.ts";

/**
 * One project on GitLab. A path is below the project's, unless it starts with a slash.
 * The usual client, Gitbeaker, would repeat a POST after a 502, and hand the token on to wherever a redirect leads.
 */
export type GitLab = JsonClient & Readonly<{ list: <T>(path: string) => Promise<T[]> }>;

export function connectGitLab(env: Environment, { serverUrl, repository, token }: HostedRepository): GitLab {
  const project = `/projects/${encodeURIComponent(repository)}`;
  const client = createJsonClient(env, {
    name: "GitLab",
    urlVariable: "GITLAB_URL",
    tokenVariable: "GITLAB_TOKEN",
    urlOf: (path) => `${serverUrl}/api/v4${path.startsWith("/") ? path : `${project}/${path}`}`,
    credentials: token ? { "private-token": token } : {},
    mayAnswerEmpty: false,
    messageIn,
    explainDenial,
  });

  return {
    ...client,
    async list<T>(path: string) {
      const all: T[] = [];
      // GitLab takes what the token may not see out of each page, so a short page is not the last.
      for (let page = 1; ; page++) {
        const { items, headers } = await client.readList<T>(path, `?per_page=100&page=${page}`);
        all.push(...items);
        if (!headers.get("x-next-page") && !headers.get("link")?.includes('rel="next"')) return all;
      }
    },
  };
}

function messageIn(data: unknown): string {
  const { error, error_description, message = error_description ?? error ?? "" } = Object(data);
  return oneLine(typeof message === "string" ? message : JSON.stringify(message), 400).replace(/^\d{3} |\.$/g, "");
}

function explainDenial({ status, data, said }: Failure): Explanation | undefined {
  const setToken = `Set GITLAB_TOKEN to ${TOKEN_KIND}.`;
  if (Object(data).error === "insufficient_scope") return ["permission", "The token lacks the scope `api`.", setToken];
  if (status === 401) return ["permission", `GitLab wants a valid token for ${said}.`, setToken];
  return status === 403 ? ["permission", `The token may not ${said}.`, setToken] : undefined;
}
