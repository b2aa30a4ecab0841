import { Octokit } from "@octokit/core";
import pLimit from "p-limit";
import { type Environment, variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { createFetch } from "../../base/http.ts";
import type { Dialect } from "../../render/markdown/dialect.ts";
import { isGiteaJob } from "../gitea/variables.ts";
import { persist } from "../persist.ts";
import type { RemoteAccess } from "../remote.ts";
import { urlIn } from "../server-url.ts";
import { gitHubDialect } from "./dialect.ts";
import { explainFailure, fetchAdvice, type Scope } from "./github-error.ts";
import { serverUrlOf } from "./variables.ts";

type Parameters = Readonly<Record<string, unknown>>;
type ApiResponse = Readonly<{ data: unknown; headers: Readonly<{ link?: string }> }>;

/**
 * One repository on GitHub. Routes read `GET /repos/{owner}/{repo}/issues/{number}`; owner and repo are filled in.
 * `scope` is the permission to name if it is missing. Every failure is a `HostError`.
 */
export type GitHub = RemoteAccess &
  Readonly<{
    dialect: Dialect;
    read: <T>(scope: Scope, route: string, parameters?: Parameters) => Promise<T>;
    /** Every page, or those up to the one that holds an item for which `isLast` is true. */
    list: <T>(scope: Scope, route: string, parameters?: Parameters, isLast?: (item: T) => boolean) => Promise<T[]>;
    /** A write that does no harm when repeated, such as an edit. */
    update: <T>(scope: Scope, route: string, parameters: Parameters) => Promise<T>;
    /** A write that must happen once. After an unclear answer, `find` looks for its result before another try. */
    create: <T>(scope: Scope, route: string, parameters: Parameters, find: () => Promise<T | undefined>) => Promise<T>;
    /** Only for queries, and for mutations that do no harm when repeated. */
    graphql: <T>(scope: Scope, query: string, variables?: Parameters) => Promise<T>;
  }>;

const TIMEOUT_MS = 60_000;

export function connectGitHub(
  env: Environment,
  token: string | undefined,
  repository = variable(env, "GITHUB_REPOSITORY") ?? "",
): GitHub {
  if (isGiteaJob(env)) {
    throw new QuorumError(
      "This job runs on Gitea or Forgejo, where Quorum reviews only pull requests, and never talks to GitHub.",
      "Run it on `pull_request`, without `commit-sha` or `host`.",
    );
  }
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(repository) ?? [];
  if (!repo) throw new QuorumError("Cannot tell which repository this is.", "Set GITHUB_REPOSITORY to `owner/name`.");
  const serverUrl = serverUrlOf(env);
  const usualApi = serverUrl === "https://github.com" ? "https://api.github.com" : `${serverUrl}/api/v3`;
  const baseUrl = urlIn(env, "GITHUB_API_URL") ?? usualApi;
  const graphqlUrl = urlIn(env, "GITHUB_GRAPHQL_URL") ?? `${baseUrl.replace(/\/v3$/, "")}/graphql`;
  const octokit = new Octokit({
    auth: token,
    baseUrl,
    userAgent: "quorum-review",
    request: { fetch: createFetch(env) },
  });
  // GitHub's secondary rate limit punishes writes that overlap.
  const inTurn = pLimit(1);

  async function send(permission: string, route: string, parameters: Parameters = {}): Promise<ApiResponse> {
    const request = { signal: AbortSignal.timeout(TIMEOUT_MS) };
    const all = { ...(route.includes("{owner}") ? { owner, repo } : {}), ...parameters, request };
    try {
      return await octokit.request(route, all);
    } catch (error) {
      const { method, url } = octokit.request.endpoint(route, all);
      throw explainFailure(error, `${method} ${new URL(url).pathname}`, permission);
    }
  }
  const get = (scope: Scope, route: string, parameters?: Parameters): Promise<ApiResponse> =>
    persist(() => send(`${scope}: read`, route, parameters));
  const write = async <T>(scope: Scope, route: string, parameters: Parameters): Promise<T> =>
    (await inTurn(() => send(`${scope}: write`, route, parameters))).data as T;

  return {
    repository,
    serverUrl,
    token,
    fetchAdvice,
    dialect: gitHubDialect(`${serverUrl}/${repository}`),
    read: async <T>(scope: Scope, route: string, parameters?: Parameters) =>
      (await get(scope, route, parameters)).data as T,
    async list<T>(scope: Scope, route: string, parameters?: Parameters, isLast?: (item: T) => boolean) {
      const items: T[] = [];
      for (let page = 1; ; page++) {
        const { data, headers } = await get(scope, route, { ...parameters, per_page: 100, page });
        if (!Array.isArray(data)) throw explainFailure("the answer is not a list", route, `${scope}: read`);
        items.push(...data);
        if (!headers.link?.includes('rel="next"') || (isLast && data.some(isLast))) return items;
      }
    },
    update: (scope, route, parameters) => persist(() => write(scope, route, parameters)),
    create: (scope, route, parameters, find) => persist(() => write(scope, route, parameters), find),
    graphql: <T>(scope: Scope, query: string, variables: Parameters = {}) =>
      persist(async () => {
        const permission = `${scope}: ${query.startsWith("mutation") ? "write" : "read"}`;
        const { data } = await inTurn(() => send(permission, `POST ${graphqlUrl}`, { query, variables }));
        return graphqlData(data, permission) as T;
      }),
  };
}

/** GraphQL reports its failures inside a 200. */
function graphqlData(body: unknown, permission: string): unknown {
  const { data, errors = [] } = (body ?? {}) as { data?: unknown; errors?: { type?: string; message: string }[] };
  const [first] = errors;
  if (data && !first) return data;
  const status = first?.type === "FORBIDDEN" || first?.type === "RATE_LIMITED" ? 403 : 422;
  throw explainFailure(Object.assign(new Error(first?.message ?? "no data"), { status }), "use GraphQL", permission);
}
