import { type Command, Option } from "commander";
import { readStamp } from "../../../flows/gate/install/stamp.ts";
import { tell } from "../terminal/output.ts";

/** The limit of the official clients, unless they are told otherwise. */
const USUAL_CLIENT_TIMEOUT = 60;

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("Serve review, impact, fix and dismiss to a coding agent, over the Model Context Protocol")
    .addOption(new Option("--setup <stamp>").hideHelp())
    .action(async ({ setup }: Readonly<{ setup?: string }>) => {
      if (process.stdin.isTTY) tell("Waiting for an MCP client. To register it with an agent: quorum setup --mcp");
      const { serve } = await import("../../mcp/server.ts");
      serve(readStamp(`--setup=${setup}`)?.timeoutSeconds ?? USUAL_CLIENT_TIMEOUT);
    });
}
