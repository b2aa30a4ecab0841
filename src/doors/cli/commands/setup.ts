import type { Command } from "commander";
import { QuorumError } from "../../../base/errors.ts";
import type { GateName } from "../../../flows/gate/hook/agents.ts";
import { PARTS, type Part, partsOf } from "../../../flows/gate/install/parts.ts";
import { gateArgument } from "./hook.ts";

type Flags = Readonly<Partial<Record<"project" | "onCommit" | "onStop" | "mcp" | "prePush", boolean>>>;

const addPartFlags = (command: Command): Command =>
  command
    .addArgument(gateArgument())
    .option(PARTS.commit.flag, "the commit gate, which blocks a faulty `git commit`")
    .option(PARTS.stop.flag, "the review of uncommitted work when the agent ends its turn")
    .option(PARTS.mcp.flag, "the MCP server, with a skill that tells the agent when to use it")
    .option(PARTS.push.flag, "with git: the review of what is about to be pushed");

function namedParts(name: GateName, { onCommit, onStop, mcp, prePush }: Flags): Part[] | undefined {
  const named = { commit: onCommit, stop: onStop, mcp, push: prePush };
  const parts = (Object.keys(named) as Part[]).filter((part) => named[part]);
  const wrong = parts.find((part) => !partsOf(name).includes(part));
  if (!wrong) return parts.length > 0 ? parts : undefined;
  const { flag } = PARTS[wrong];
  throw new QuorumError(
    `${flag} is not for ${name}.`,
    `Write \`${name === "git" ? "claude" : "git"} ${flag}\`${name === "git" ? ", or name another agent" : ""}.`,
  );
}

export function addSetupCommands(program: Command): void {
  const load = () => import("../run/setup.ts");
  addPartFlags(
    program
      .command("setup")
      .description("Add Quorum to a coding agent or to git: the commit gate, or what the flags name"),
  )
    .option("--project", "for this repository, not for the user (a git hook always is)")
    .action(async (name: GateName, flags: Flags) =>
      (await load()).setUp(name, namedParts(name, flags) ?? ["commit"], flags.project ?? false),
    );
  addPartFlags(
    program
      .command("teardown")
      .description("Remove Quorum from a coding agent or from git: every part, or what the flags name"),
  )
    .option("--project", "from this repository, not from the user's settings")
    .action(async (name: GateName, flags: Flags) =>
      (await load()).tearDown(name, namedParts(name, flags), flags.project ?? false),
    );
}
