import type { Command } from "commander";
import { printable } from "../../../base/printable.ts";
import { listOf } from "../../../base/text.ts";
import { type GateName, HOSTS } from "../../../flows/gate/hook/agents.ts";
import { isInteractive, writeResult } from "../terminal/output.ts";
import { gateArgument } from "./hook.ts";

export function addSetupCommand(program: Command): void {
  program
    .command("setup")
    .description("Install the commit gate")
    .addArgument(gateArgument())
    .option("--project", "for this repository, not for the user (a git hook always is)")
    .action((name: GateName, { project = false }: { project?: boolean }) => setUp(name, project));
}

async function setUp(name: GateName, project: boolean): Promise<void> {
  const [{ findCommit, openRepository }, { loadGateSettings }, { seatReviewers }, { install }, { askSeating }] =
    await Promise.all([
      import("../../../git/repository.ts"),
      import("../../../flows/gate/gate-settings.ts"),
      import("../../../reviewers/seating.ts"),
      import("../../../flows/gate/install/install.ts"),
      import("../terminal/ask-seating.ts"),
    ]);
  const place = { cwd: process.cwd(), env: process.env };
  const repo = await openRepository(place.cwd, place.env).catch(() => undefined);
  const { config, broken } = await loadGateSettings(place, repo, repo && (await findCommit(repo, "HEAD")));
  const confirm = isInteractive() ? askSeating : undefined;
  const avoidVendor = name === "git" ? undefined : HOSTS[name].vendor;
  const { seats, notices } = await seatReviewers(config, { confirm, avoidVendor });
  const { path, changed, notes } = await install({ ...place, name, project }, config.settings.timeout);

  const reviewers = seats.length > 0 ? listOf(seats.map((seat) => seat.name)) : "the built-in checks alone";
  const lines = [
    changed ? `Installed the commit gate in ${path}.` : `The commit gate is already in ${path}.`,
    broken ? `No model reviews until this is mended: ${broken}` : `Commits are reviewed by ${reviewers}.`,
  ];
  await writeResult(printable([...lines, ...notices, ...notes].join("\n")));
}
