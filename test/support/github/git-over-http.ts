import { spawn } from "node:child_process";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Hub } from "./hub.ts";
import { allows } from "./route.ts";

/** Serves the bare repository as GitHub serves a private one: to a token with `contents`, sent once. */
export async function serveGit(hub: Hub, request: IncomingMessage, body: Buffer, response: ServerResponse) {
  const url = new URL(request.url ?? "", hub.url);
  const [header = "", ...more] = request.headersDistinct.authorization ?? [];
  if (more.length > 0) return response.writeHead(400).end('Duplicate header: "Authorization"');
  const [, token] = Buffer.from(header.replace(/^basic /i, ""), "base64")
    .toString()
    .split(":");
  const account = hub.accounts[token];
  if (!account) return response.writeHead(401, { "www-authenticate": 'Basic realm="GitHub"' }).end();
  if (!allows(account, "contents", url.href.includes("git-receive-pack"))) {
    return response
      .writeHead(403, { "content-type": "text/plain" })
      .end(`Permission to this repository denied to ${account.login}.`);
  }
  const backend = spawn("git", ["http-backend"], {
    env: {
      ...hub.box.env,
      GIT_PROJECT_ROOT: join(hub.box.folder, "github"),
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers["git-protocol"] as string,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    },
    stdio: ["pipe", "pipe", "ignore"],
  });
  backend.stdin.on("error", () => {}).end(body);
  const output = await buffer(backend.stdout);
  const end = output.indexOf("\r\n\r\n");
  const lines = output.toString("latin1", 0, end).split("\r\n");
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
  return response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
}
