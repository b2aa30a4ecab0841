import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { Sandbox } from "../sandbox.ts";
import { sendJson } from "../scripted-model.ts";
import { commentRoutes } from "./comment-routes.ts";
import { serveGit } from "./git-over-http.ts";
import { graphqlRoutes } from "./graphql-routes.ts";
import { createHub, type Fault, type Hub, REPOSITORY } from "./hub.ts";
import { pullRoutes } from "./pull-routes.ts";
import { reviewRoutes } from "./review-routes.ts";
import { allows, found, Refusal, type Route, userOf } from "./route.ts";

type Answer = (response: ServerResponse) => unknown;

/** The API stands where GitHub Enterprise Server has it, so every test also checks the two URL variables. */
const API = /^\/api(\/v3(?=\/)|(?=\/graphql$))/;

const userRoute: Route = {
  route: "GET /user",
  handle({ user }) {
    if (user.type === "Bot") throw new Refusal(403, "Resource not accessible by integration");
    return user;
  },
};

function pageOf(items: unknown[], url: URL): Answer {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const page = Number(url.searchParams.get("page") ?? 1);
  url.searchParams.set("page", String(page + 1));
  const headers = items.length > page * size ? { link: `<${url}>; rel="next"` } : {};
  return sendJson(200, items.slice((page - 1) * size, page * size), headers);
}

async function answer(hub: Hub, request: IncomingMessage, name: string, raw: Buffer): Promise<Answer> {
  const account = hub.accounts[request.headers.authorization?.replace(/^(token|bearer) /i, "") ?? ""];
  if (!account) throw new Refusal(401, "Bad credentials");
  const matchOf = ({ route }: Route) =>
    new RegExp(`^${route.replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`).exec(name.replace(`/repos/${REPOSITORY}`, "/repo"));
  const route = found(hub.routes.find(matchOf));
  const isWrite = request.method !== "GET";
  if (route.needs && !route.needs.some((scope) => allows(account, scope, isWrite))) {
    throw new Refusal(403, "Resource not accessible by integration");
  }
  const url = new URL(request.url ?? "", hub.url);
  const params = Object.entries(matchOf(route)?.groups ?? {}).map(([key, value]) => [key, decodeURIComponent(value)]);
  const result = await route.handle({
    params: Object.fromEntries(params),
    query: url.searchParams,
    body: raw.length > 0 ? JSON.parse(raw.toString()) : {},
    account,
    user: userOf(account.login),
  });
  if (Array.isArray(result) && !isWrite) return pageOf(result, url);
  return sendJson(name.startsWith("POST /repos") ? 201 : 200, result);
}

const BAD_GATEWAY: Answer = (response) => response.writeHead(502).end("<html>Bad Gateway</html>");

/** The answer of a fault that keeps the request from being served. */
function blockedBy(fault: Fault | undefined): Answer | undefined {
  if (fault === "502") return BAD_GATEWAY;
  if (fault === "secondary-rate-limit") {
    return sendJson(403, { message: "You have exceeded a secondary rate limit." }, { "retry-after": "1" });
  }
  if (fault === "rate-limit") {
    const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.floor(Date.now() / 1000)) };
    return sendJson(403, { message: "API rate limit exceeded for installation." }, headers);
  }
  return typeof fault === "object" ? sendJson(fault.status, { message: fault.message }) : undefined;
}

async function serveApi(hub: Hub, request: IncomingMessage, name: string, raw: Buffer): Promise<Answer> {
  hub.requests.push(name);
  const planned = hub.faults.find((entry) => entry.times > 0 && entry.request.test(name));
  if (planned) planned.times--;
  const fault = planned?.fault;
  if (typeof fault === "function") await fault();
  const usual =
    blockedBy(fault) ??
    (await answer(hub, request, name, raw).catch((error) => {
      if (!(error instanceof Refusal)) hub.violations.push(`${name}: ${error.stack}`);
      return sendJson(error.status ?? 400, { message: error.message, errors: error.errors });
    }));
  if (fault === "lost") return (response) => response.destroy();
  return fault === "502-after" ? BAD_GATEWAY : usual;
}

/**
 * A strict stand-in for GitHub on a loopback port, over a bare copy of the sandbox's repository.
 * More routes go into `routes`; in them, `/repo` stands for `/repos/{owner}/{repo}`.
 */
export async function startGitHub(box: Sandbox) {
  const hub = createHub(box);
  hub.routes.push(userRoute, ...[pullRoutes, commentRoutes, reviewRoutes, graphqlRoutes].flatMap((add) => add(hub)));
  box.git("push", "-q", "origin", "refs/heads/*:refs/heads/*");

  let writes = 0;
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", hub.url);
    const name = `${request.method} ${pathname.replace(API, "")}`;
    const isWrite = API.test(pathname) && request.method !== "GET" && !name.endsWith("/graphql");
    if (isWrite && writes++ > 0) hub.violations.push(`${name} overlapped another write`);
    const raw = await buffer(request).catch(() => Buffer.alloc(0));
    if (!API.test(pathname)) return serveGit(hub, request, raw, response);
    const send = await serveApi(hub, request, name, raw);
    if (isWrite) writes--;
    return send(response);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  hub.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return Object.assign(hub, {
    /** The variables by which Quorum finds this GitHub. */
    env: {
      GITHUB_SERVER_URL: hub.url,
      GITHUB_API_URL: `${hub.url}/api/v3`,
      GITHUB_GRAPHQL_URL: `${hub.url}/api/graphql`,
      GITHUB_REPOSITORY: REPOSITORY,
    },
    /** Makes the next requests that match, such as `/^POST .*\/reviews$/`, go wrong. */
    breakNext: (request: RegExp, fault: Fault, times = 1) => hub.faults.push({ request, fault, times }),
    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}

export type StandIn = Awaited<ReturnType<typeof startGitHub>>;
