import type { Agent, Dispatcher } from "undici";
import { type Environment, variable } from "./environment.ts";
import { QuorumError } from "./errors.ts";

/** An empty string, unlike undefined, keeps undici from looking in `process.env`. */
const inEitherCase = (env: Environment, name: string): string =>
  variable(env, name.toLowerCase()) ?? variable(env, name) ?? "";

function proxyUrl(env: Environment, name: string): string {
  const value = inEitherCase(env, name);
  // As for curl and git, `host:port` will do.
  const url = value === "" || value.includes("://") ? value : `http://${value}`;
  if (url === "" || (/^(https?|socks5?):/i.test(url) && URL.canParse(url))) return url;
  throw new QuorumError(`${name} is not an HTTP or SOCKS5 URL.`, "Set it to the form http://host:port, or unset it.");
}

/** A model may think for longer than the five minutes that Node's `fetch` waits. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

/**
 * Node's `fetch` is built on its own copy of undici, and loading ours as well slows every review's start. Node does
 * not export the class, but every copy of undici shares its default agent under these symbols.
 */
async function directAgent(): Promise<Dispatcher> {
  // Node makes that agent when it first needs its copy.
  new Headers();
  const [shared] = [2, 1].flatMap(
    (version) => Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${version}`)) ?? [],
  );
  // A program that uses Quorum as a library may have put a proxy or a mock in its place.
  const PlainAgent: typeof Agent =
    shared?.constructor.name === "Agent" ? shared.constructor : (await import("undici")).Agent;
  return new PlainAgent(NO_TIMEOUTS);
}

/** A `fetch` that honours the proxy variables and has no timeout of its own. */
export function createFetch(env: Environment): typeof fetch {
  const proxies = {
    httpProxy: proxyUrl(env, "HTTP_PROXY"),
    httpsProxy: proxyUrl(env, "HTTPS_PROXY"),
    noProxy: inEitherCase(env, "NO_PROXY"),
  };
  const dispatcher: Promise<Dispatcher> =
    proxies.httpProxy || proxies.httpsProxy
      ? import("undici").then(({ EnvHttpProxyAgent }) => new EnvHttpProxyAgent({ ...proxies, ...NO_TIMEOUTS }))
      : directAgent();
  // Node's types describe the older undici that it embeds.
  return async (input, init) => fetch(input, { ...init, dispatcher: await dispatcher } as unknown as RequestInit);
}
