import { printable } from "../../../base/text/printable.ts";
import { listOf } from "../../../base/text/text.ts";
import { loadGateSettingsAtHead } from "../../../flows/gate/gate-settings.ts";
import { type GateName, HOSTS } from "../../../flows/gate/hook/agents.ts";
import { findGates } from "../../../flows/gate/install/find-gates.ts";
import { install, uninstall } from "../../../flows/gate/install/install.ts";
import { seatReviewers } from "../../../reviewers/seating.ts";
import { askSeating } from "../terminal/ask-seating.ts";
import { isInteractive, writeResult } from "../terminal/output.ts";
export async function setUp(name: GateName, project: boolean): Promise<void> {
  const place = { cwd: process.cwd(), env: process.env };
  const { config, broken } = await loadGateSettingsAtHead(place);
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

export async function tearDown(name: GateName, project: boolean): Promise<void> {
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
