// Not undici's entry point: it takes twice as long to load, and it sets the dispatcher of the whole process.
import EnvHttpProxyAgent from "undici/lib/dispatcher/env-http-proxy-agent.js";
import { type Environment, variable } from "./environment.ts";
import { QuorumError } from "./errors.ts";

/** An empty string, unlike undefined, keeps undici from looking in `process.env`. */
const inEitherCase = (env: Environment, name: string): string =>
  variable(env, name.toLowerCase()) ?? variable(env, name) ?? "";

function proxyUrl(env: Environment, name: string): string {
  const value = inEitherCase(env, name);
  // As for curl and git, `host:port` will do.
  const url = value === "" || value.includes("://") ? value : `http://${value}`;
  if (url === "" || URL.canParse(url)) return url;
  throw new QuorumError(`${name} is not a URL.`, "Set it to the form http://host:port, or unset it.");
}

/** A `fetch` that honours the proxy variables and has no timeout of its own: a model may think for a long time. */
export function createFetch(env: Environment): typeof fetch {
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: proxyUrl(env, "HTTP_PROXY"),
    httpsProxy: proxyUrl(env, "HTTPS_PROXY"),
    noProxy: inEitherCase(env, "NO_PROXY"),
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  // Node's types describe the older undici that it embeds.
  return (input, init) => fetch(input, { ...init, dispatcher } as unknown as RequestInit);
}
