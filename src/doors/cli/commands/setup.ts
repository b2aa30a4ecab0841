import type { Command } from "commander";
import type { GateName } from "../../../flows/gate/hook/agents.ts";
import { gateArgument } from "./hook.ts";

type Flags = Readonly<{ project?: boolean }>;

export function addSetupCommands(program: Command): void {
  const load = () => import("../run/setup.ts");
  program
    .command("setup")
    .description("Install the commit gate")
    .addArgument(gateArgument())
    .option("--project", "for this repository, not for the user (a git hook always is)")
    .action(async (name: GateName, { project = false }: Flags) => (await load()).setUp(name, project));
  program
    .command("teardown")
    .description("Remove the commit gate")
    .addArgument(gateArgument())
    .option("--project", "from this repository, not from the user's settings")
    .action(async (name: GateName, { project = false }: Flags) => (await load()).tearDown(name, project));
}
