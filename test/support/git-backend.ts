import { spawn } from "node:child_process";
import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";

type Place = { root: string; path: string; env: Record<string, string | undefined> };

/** Has git answer a request for `path`, below the folder `root` of bare repositories. */
export async function runGitBackend(
  { root, path, env }: Place,
  request: IncomingMessage,
  body: Buffer,
  response: ServerResponse,
) {
  const backend = spawn("git", ["http-backend"], {
    env: {
      ...env,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers["git-protocol"] as string,
      PATH_INFO: path,
      QUERY_STRING: request.url?.split("?")[1] ?? "",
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
