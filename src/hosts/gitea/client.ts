import type { Environment } from "../../base/environment.ts";
import { createFetch } from "../../base/http.ts";
import { collapseSpaces, shorten } from "../../base/text/text.ts";
import { HostError, type HostedRepository } from "../host.ts";
import { persist } from "../persist.ts";
import { sendJson } from "../send-json.ts";
import { SCOPES } from "./variables.ts";

/** One repository on Gitea or Forgejo. A path is below the repository's, unless it starts with a slash. */
export type Gitea = Readonly<{
  read: <T>(path: string) => Promise<T>;
  /** A list that comes in one piece. */
  list: <T>(path: string) => Promise<T[]>;
  /** A list that comes in pages. */
  listPages: <T>(path: string) => Promise<T[]>;
  /** A write that does no harm when repeated, such as an edit. */
  update: (method: "PATCH" | "POST" | "DELETE", path: string, body?: object) => Promise<unknown>;
  /** A write that must happen once. After an unclear answer, `find` looks for its result before another try. */
  create: <T>(path: string, body: object, find: () => Promise<T | undefined>) => Promise<T>;
}>;

/** `writeAdvice` is for a token that has its scopes, and still may not write. */
export function connectGitea(env: Environment, hosted: HostedRepository, writeAdvice: string): Gitea {
  const { serverUrl, repository, token } = hosted;
  const fetch = createFetch(env);
  const credentials = { ...(token && { authorization: `token ${token}` }) };

  async function send(method: string, path: string, body?: object): Promise<{ data: unknown; total: number }> {
    const url = `${serverUrl}/api/v1${path.startsWith("/") ? path : `/repos/${repository}/${path}`}`;
    const { request, response, data } = await sendJson(fetch, method, url, credentials, body);
    if (!response.ok || data === undefined) throw explainFailure(response, data, request, writeAdvice);
    return { data, total: Number(response.headers.get("x-total-count") ?? Number.POSITIVE_INFINITY) };
  }
  async function getList<T>(path: string): Promise<{ items: T[]; total: number }> {
    const { data, total } = await persist(() => send("GET", path));
    // The server writes some empty lists as null.
    if (data === null || Array.isArray(data)) return { items: data ?? [], total };
    throw new HostError("refused", `Gitea's answer for ${path} is not a list.`, "Check GITEA_URL.");
  }

  return {
    read: async <T>(path: string) => (await persist(() => send("GET", path))).data as T,
    list: async <T>(path: string) => (await getList<T>(path)).items,
    async listPages<T>(path: string) {
      const all: T[] = [];
      // Each server has its own largest page, so a short page is not the last.
      for (let page = 1; ; page++) {
        const { items, total } = await getList<T>(`${path}?limit=50&page=${page}`);
        all.push(...items);
        if (items.length === 0 || all.length >= total) return all;
      }
    },
    update: (method, path, body) => persist(() => send(method, path, body)),
    create: <T>(path: string, body: object, find: () => Promise<T | undefined>) =>
      persist(async () => (await send("POST", path, body)).data as T, find),
  };
}

function explainFailure({ status, headers }: Response, data: unknown, request: string, advice: string): HostError {
  const message = shorten(collapseSpaces(String(Object(data).message ?? "")), 400).replace(/\.$/, "");
  const said = `${request} (${[status, message].filter(Boolean).join(": ")})`;
  const explain = (code: HostError["code"], problem: string, nextStep: string, waitSeconds?: number): HostError =>
    new HostError(code, problem, nextStep, { status, message, waitSeconds });
  // Gitea writes `required=[write:issue]`, and Forgejo and older Gitea `scope(s): [write:issue]`.
  const scope = /scope\(s\)[^[]*\[([\w: ]+)\]/.exec(message)?.[1];

  if (status === 429) {
    const wait = Number(headers.get("retry-after")) || 60;
    return explain("rate-limit", `Gitea's rate limit stopped ${said}.`, "Run it again later.", wait);
  }
  if (status >= 500) return explain("unsure", `Gitea did not answer ${said}.`, "Run it again later.");
  if (scope) return explain("permission", `The token lacks the scope \`${scope}\`.`, `Create one with ${SCOPES}.`);
  if (status === 401) return explain("refused", `Gitea wants a valid token for ${said}.`, "Set GITEA_TOKEN to one.");
  if (status === 403) return explain("permission", `The token may not ${said}.`, advice);
  if (status < 400) {
    const answer = status < 300 ? "no JSON" : `a redirect to ${headers.get("location")}`;
    return explain("refused", `The answer to ${request} is ${answer}.`, "Check GITEA_URL and the remote's address.");
  }
  const nextStep =
    status === 404 ? "Check that it exists and that GITEA_TOKEN can see it." : "Mend that, then try again.";
  return explain("refused", `Gitea refused ${said}.`, nextStep);
}
