import { EnvHttpProxyAgent } from "undici";
import { type Environment, variable } from "./environment.ts";

/** A `fetch` that honours the proxy variables and has no timeout of its own: a model may think for a long time. */
export function createFetch(env: Environment): typeof fetch {
  // An empty string keeps undici from looking in `process.env`.
  const setting = (name: string): string => variable(env, name) ?? variable(env, name.toUpperCase()) ?? "";
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: setting("http_proxy"),
    httpsProxy: setting("https_proxy"),
    noProxy: setting("no_proxy"),
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  return (input, init) => fetch(input, { ...init, dispatcher } as unknown as RequestInit);
}
