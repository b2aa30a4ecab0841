import type { Endpoint } from "../endpoint.ts";

const KEY_HEADERS = ["authorization", "api-key", "x-api-key", "x-goog-api-key"];

/** A `fetch` that adds the user's query and headers. Nothing may change a request after it, since it may be signed. */
export function endpointFetch(plainFetch: typeof fetch, endpoint: Endpoint): typeof fetch {
  return async (input, init) => {
    const url = new URL(String(input));
    url.search = [url.search.slice(1), endpoint.query].filter(Boolean).join("&");
    const headers = new Headers(init?.headers);
    // The SDKs send their header for a key even when there is none.
    if (endpoint.key === "") for (const name of KEY_HEADERS) headers.delete(name);
    for (const [name, value] of endpoint.headers) headers.set(name, value);
    const signed = await endpoint.sign?.(url, headers, String(init?.body));
    return plainFetch(url, { ...init, headers: signed ?? headers });
  };
}
