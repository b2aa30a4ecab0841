import { Console } from "node:console";
import { Readable } from "node:stream";
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../../../package.json" with { type: "json" };
import { validMessages } from "./messages.ts";
import { openReviews } from "./reviews.ts";
import { addTools } from "./tools.ts";

/** Serves one client on standard input and output, until that closes the input. `clientTimeout` is in seconds. */
export function serve(clientTimeout: number): void {
  // A library's logging must not land among the messages.
  globalThis.console = new Console(process.stderr);
  // A client that does not expand the variables in its settings must not seem to have a key for every vendor.
  for (const [name, value] of Object.entries(process.env)) if (value === `\${${name}:-}`) delete process.env[name];
  const answer = (reply: object): boolean => process.stdout.write(`${JSON.stringify(reply)}\n`);
  const input = Readable.from(validMessages(process.stdin.setEncoding("utf8"), answer));
  const reviews = openReviews();
  input.on("close", reviews.stopAll);
  serveStdio(
    () => {
      const server = new McpServer({ name: "quorum", version: manifest.version }, { capabilities: { tools: {} } });
      // An agent that Quorum has seated as a reviewer may load the user's servers. It must not review or fix in turn.
      if (process.env.QUORUM_REVIEWING !== "1") addTools(server, reviews, clientTimeout);
      return server;
    },
    { transport: new StdioServerTransport(input) },
  );
}
