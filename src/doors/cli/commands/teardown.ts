import type { Command } from "commander";
import { printable } from "../../../base/printable.ts";
import { listOf } from "../../../base/text.ts";
import type { GateName } from "../../../flows/gate/hook/agents.ts";
import { writeResult } from "../terminal/output.ts";
import { gateArgument } from "./hook.ts";

export function addTeardownCommand(program: Command): void {
  program
    .command("teardown")
    .description("Remove the commit gate")
    .addArgument(gateArgument())
    .option("--project", "from this repository, not from the user's settings")
    .action((name: GateName, { project = false }: { project?: boolean }) => tearDown(name, project));
}

async function tearDown(name: GateName, project: boolean): Promise<void> {
  const [{ uninstall }, { findGates }] = await Promise.all([
    import("../../../flows/gate/install/install.ts"),
    import("../../../flows/gate/install/find-gates.ts"),
  ]);
  const place = { cwd: process.cwd(), env: process.env };
  const { paths, changed } = await uninstall({ ...place, name, project });
  const others = await findGates(place);
  const path = listOf(paths);
  const outcome = changed ? `Removed the commit gate from ${path}.` : `The commit gate is not in ${path}.`;
  const lines = [
    ...(changed || !others.some((gate) => paths.includes(gate.path)) ? [outcome] : []),
    ...others.map(
      ({ path, teardown }) =>
        `The commit gate is still in ${path}: ${teardown ? `remove it with \`${teardown}\`` : "delete its line there by hand"}.`,
    ),
  ];
  await writeResult(printable(lines.join("\n")));
}
