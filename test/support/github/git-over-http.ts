import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { runGitBackend } from "../git-backend.ts";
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
  const place = { root: join(hub.box.folder, "github"), path: url.pathname, env: hub.box.env };
  return runGitBackend(place, request, body, response);
}
