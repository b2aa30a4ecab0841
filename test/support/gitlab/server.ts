import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { runGitBackend } from "../git-backend.ts";
import type { Sandbox } from "../sandbox.ts";
import { findOperation, type Operation } from "./api-description.ts";
import { createProject, IID, JOB_TOKEN, PROJECT, TOKEN, URL_ROOT } from "./project.ts";
import { quickActionsIn } from "./quick-actions.ts";
import { type Answer, routesOf } from "./routes.ts";

const API = `${URL_ROOT}/api/v4`;
const LONGEST_NOTE = 1_000_000;
const NO_SCOPE = {
  error: "insufficient_scope",
  error_description: "The request requires higher privileges than provided by the access token.",
  scope: "api",
};

const fieldsOf = (headers: object, sent: Buffer) =>
  headers["content-type"] === "application/json" && sent.length > 0 ? JSON.parse(sent.toString()) : {};

/** The project is private. A job's token counts only under its own user name. */
function mayFetch({ headersDistinct: { authorization: [header = "", ...more] = [] } }: IncomingMessage) {
  const [user, token] = Buffer.from(header.replace(/^basic /i, ""), "base64")
    .toString()
    .split(":");
  return more.length === 0 && (token === TOKEN || (token === JOB_TOKEN && user === "gitlab-ci-token"));
}

/** A stand-in for GitLab that goes away with the test. What no client should send is kept in `violations`. */
export async function standInGitLab(box: Sandbox, { isFromFork = false } = {}) {
  const project = createProject(box, isFromFork);
  const routes = routesOf(project);
  const gitlab = {
    ...project,
    url: "",
    scope: "api" as "api" | "read_api" | "read_repository",
    violations: [] as string[],
    /** Each replaces the next answer to an operation. `act` carries the request out. */
    mishaps: {} as Partial<Record<Operation, (act: () => Answer) => Answer>>,
  };

  function refusalOf(method: string, headers: object, inPath: Record<string, string>): Answer | undefined {
    if (headers["private-token"] !== TOKEN) return { status: 401, body: { message: "401 Unauthorized" } };
    if (gitlab.scope !== "api" && (method !== "GET" || gitlab.scope !== "read_api"))
      return { status: 403, body: NO_SCOPE };
    const { id = encodeURIComponent(PROJECT), iid = IID } = inPath;
    if (id !== encodeURIComponent(PROJECT) || Number(iid) !== IID)
      return { status: 404, body: { message: "404 Not found" } };
    return undefined;
  }

  function answer({ method = "", headers }: IncomingMessage, url: URL, sent: Buffer): Answer {
    const operation = findOperation(method, url.pathname.slice(API.length));
    if (!operation) return { status: 404, body: { error: "404 Not Found" }, fault: "there is no such route" };
    const refusal = refusalOf(method, headers, operation.inPath);
    if (refusal) return refusal;

    const fields = fieldsOf(headers, sent);
    const { data, error } = operation.parameters.safeParse({ ...Object.fromEntries(url.searchParams), ...fields });
    if (error) return { status: 400, fault: error.message };
    const [action] = quickActionsIn(fields.body ?? "");
    if (action) return { status: 202, fault: `it would run the quick action ${action}` };
    if (fields.body?.length > LONGEST_NOTE) return { status: 400, fault: "the note is too long" };

    const act = () =>
      routes[operation.name]({ ...operation.inPath, ...data, body: fields.body?.replaceAll("\r", "").trimEnd() });
    const mishap = gitlab.mishaps[operation.name];
    delete gitlab.mishaps[operation.name];
    return mishap ? mishap(act) : act();
  }

  const server = createServer(async (request, response) => {
    const [url, sent] = [new URL(request.url ?? "", gitlab.url), await buffer(request)];
    if (url.pathname.startsWith(`${API}/`)) {
      const { status, body = {}, headers, fault } = answer(request, url, sent);
      if (fault) gitlab.violations.push(`${request.method} ${url.pathname}: ${fault}`);
      return response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
    }
    if (!mayFetch(request)) return response.writeHead(401, { "www-authenticate": 'Basic realm="GitLab"' }).end();
    const place = { root: project.gitRoot, path: url.pathname.slice(URL_ROOT.length), env: box.env };
    return runGitBackend(place, request, sent, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  gitlab.url = `http://127.0.0.1:${server.address().port}${URL_ROOT}`;
  return gitlab;
}

export type StandInGitLab = Awaited<ReturnType<typeof standInGitLab>>;
