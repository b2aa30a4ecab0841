import type { Environment } from "../base/environment.ts";
import { messageOf, quietly } from "../base/errors.ts";
import { createFetch } from "../base/http.ts";
import { HostError } from "./host.ts";
import { persist } from "./persist.ts";

const TIMEOUT_MS = 60_000;

/** `request` names it in messages. `data` is null if the answer is empty, and undefined if it is not JSON. */
type JsonAnswer = Readonly<{ request: string; response: Response; data: unknown }>;

/** An answer that is no success. `said` has the request, the status and the message, for use in a sentence. */
export type Failure = Readonly<{ status: number; message: string; data: unknown; said: string }>;

export type Explanation = readonly [code: HostError["code"], problem: string, nextStep: string];

/** What sets one host's REST API apart from another's. */
export type JsonApi = Readonly<{
  name: string;
  urlVariable: string;
  tokenVariable: string;
  urlOf: (path: string) => string;
  credentials: Readonly<Record<string, string>>;
  /** Whether a success can come without a body, or as `null`. */
  mayAnswerEmpty: boolean;
  /** The host's own words in the body of a failure. */
  messageIn: (data: unknown) => string;
  /** Undefined unless the token is at fault. */
  explainDenial: (failure: Failure) => Explanation | undefined;
}>;

export type JsonClient = Readonly<{
  read: <T>(path: string) => Promise<T>;
  /** A list, or one page of it. Each host has its own headers that tell of more. */
  readList: <T>(path: string, query?: string) => Promise<{ items: T[]; headers: Headers }>;
  /** A write that does no harm when repeated, such as an edit. */
  update: (method: "PUT" | "PATCH" | "POST" | "DELETE", path: string, body?: object) => Promise<unknown>;
  /** A write that must happen once. After an unclear answer, `find` looks for its result before another try. */
  create: <T>(path: string, body: object, find: () => Promise<T | undefined>) => Promise<T>;
}>;

/** A client that waits out rate limits and outages, and fails only with a `HostError`. */
export function createJsonClient(env: Environment, api: JsonApi): JsonClient {
  const fetch = createFetch(env);

  async function send(method: string, path: string, body?: object): Promise<JsonAnswer> {
    const answer = await sendJson(fetch, method, api.urlOf(path), api.credentials, body);
    const isReadable = api.mayAnswerEmpty ? answer.data !== undefined : Boolean(answer.data);
    if (!answer.response.ok || !isReadable) throw explainFailure(api, answer);
    return answer;
  }

  return {
    read: async <T>(path: string) => (await persist(() => send("GET", path))).data as T,
    async readList(path, query = "") {
      const { data, response } = await persist(() => send("GET", path + query));
      if (data === null || Array.isArray(data)) return { items: data ?? [], headers: response.headers };
      throw new HostError("refused", `${api.name}'s answer for ${path} is not a list.`, `Check ${api.urlVariable}.`);
    },
    update: (method, path, body) => persist(() => send(method, path, body)),
    create: <T>(path: string, body: object, find: () => Promise<T | undefined>) =>
      persist(async () => (await send("POST", path, body)).data as T, find),
  };
}

/** One request to a host's API. It follows no redirect: that could hand the token on, or turn a write into a read. */
async function sendJson(
  send: typeof fetch,
  method: string,
  url: string,
  credentials: Readonly<Record<string, string>>,
  body?: object,
): Promise<JsonAnswer> {
  const { origin, pathname } = new URL(url);
  const request = `${method} ${pathname}`;
  try {
    const response = await send(url, {
      method,
      headers: { "content-type": "application/json", "user-agent": "quorum-review", ...credentials },
      body: body ? JSON.stringify(body) : null,
      signal: AbortSignal.timeout(TIMEOUT_MS),
      redirect: "manual",
    });
    const text = await response.text();
    return { request, response, data: text ? quietly((): unknown => JSON.parse(text)) : null };
  } catch (error) {
    // Only the cause: the error for a header that cannot be sent would quote the token.
    const { cause, name } = error as Error;
    const reason = messageOf(cause ?? name);
    throw new HostError("unsure", `${origin} did not answer ${request} (${reason}).`, "Run it again later.");
  }
}

function explainFailure(api: JsonApi, { request, response: { status, headers }, data }: JsonAnswer): HostError {
  const { name, urlVariable, tokenVariable } = api;
  const message = api.messageIn(data);
  const said = `${request} (${[status, message].filter(Boolean).join(": ")})`;
  const explain = ([code, problem, nextStep]: Explanation, waitSeconds?: number): HostError =>
    new HostError(code, problem, nextStep, { status, message, waitSeconds });

  if (status === 429) {
    const wait = Number(headers.get("retry-after")) || 60;
    return explain(["rate-limit", `${name}'s rate limit stopped ${said}.`, "Run it again later."], wait);
  }
  if (status >= 500) return explain(["unsure", `${name} did not answer ${said}.`, "Run it again later."]);
  const denial = api.explainDenial({ status, message, data, said });
  if (denial) return explain(denial);
  if (status < 400) {
    const answer = status < 300 ? "no JSON" : `a redirect to ${headers.get("location")}`;
    const nextStep = `Check ${urlVariable} and the remote's address.`;
    return explain(["refused", `The answer to ${request} is ${answer}.`, nextStep]);
  }
  const nextStep =
    status === 404 ? `Check that it exists and that ${tokenVariable} can see it.` : "Mend that, then try again.";
  return explain(["refused", `${name} refused ${said}.`, nextStep]);
}
