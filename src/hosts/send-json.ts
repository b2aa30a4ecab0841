import { messageOf, quietly } from "../base/errors.ts";
import { HostError } from "./host.ts";

const TIMEOUT_MS = 60_000;

/** `request` names it in messages. `data` is null if the answer is empty, and undefined if it is not JSON. */
export type JsonAnswer = Readonly<{ request: string; response: Response; data: unknown }>;

/** One request to a host's API. It follows no redirect: that could hand the token on, or turn a write into a read. */
export async function sendJson(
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
