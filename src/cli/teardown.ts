import type { Command } from "commander";
import type { GateName } from "../gate/hosts.ts";
import { printable } from "../report/printable.ts";
import { gateArgument } from "./hook.ts";
import { writeResult } from "./output.ts";

export function addTeardownCommand(program: Command): void {
  program
    .command("teardown")
    .description("removes the commit gate")
    .addArgument(gateArgument())
    .option("--project", "from this repository, not from the user's settings")
    .action(async (name: GateName, { project = false }: { project?: boolean }) => {
      const { uninstall } = await import("../gate/install/install.ts");
      const { path, changed } = await uninstall({ name, project, cwd: process.cwd(), env: process.env });
      await writeResult(
        printable(changed ? `Removed the commit gate from ${path}.` : `The commit gate is not in ${path}.`),
      );
    });
}
