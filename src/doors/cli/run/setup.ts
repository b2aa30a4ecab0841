import { unique } from "../../../base/collections.ts";
import { printable } from "../../../base/text/printable.ts";
import { listOf } from "../../../base/text/text.ts";
import { loadGateSettingsAtHead } from "../../../flows/gate/gate-settings.ts";
import { type GateName, HOSTS } from "../../../flows/gate/hook/agents.ts";
import { findGates } from "../../../flows/gate/install/find-gates.ts";
import { install, uninstall } from "../../../flows/gate/install/install.ts";
import { PARTS, type Part, partsOf } from "../../../flows/gate/install/parts.ts";
import { seatReviewers } from "../../../reviewers/seating.ts";
import { askSeating } from "../terminal/ask-seating.ts";
import { isInteractive, writeResult } from "../terminal/output.ts";

export async function setUp(name: GateName, parts: readonly Part[], project: boolean): Promise<void> {
  const place = { cwd: process.cwd(), env: process.env };
  const { config, broken } = await loadGateSettingsAtHead(place);
  const confirm = isInteractive() ? askSeating : undefined;
  const avoidVendor = name === "git" ? undefined : HOSTS[name].vendor;
  const { seats, notices } = await seatReviewers(config, { confirm, avoidVendor });
  const notes: string[] = [];
  for (const part of parts) {
    const { path, changed, notes: own } = await install({ ...place, name, part, project }, config.settings.timeout);
    const { title } = PARTS[part];
    // At once, as the next part may be refused.
    await writeResult(
      printable(changed ? `Installed the ${title} in ${path}.` : `The ${title} is already in ${path}.`),
    );
    notes.push(...own);
  }

  const reviewers = seats.length > 0 ? listOf(seats.map((seat) => seat.name)) : "the built-in checks alone";
  const subject = parts.every((part) => part === "commit") ? "Commits" : "Changes";
  const seating = broken
    ? `No model reviews until this is mended: ${broken}`
    : `${subject} are reviewed by ${reviewers}.`;
  await writeResult(printable([seating, ...notices, ...unique(notes)].join("\n")));
}

/** With no part named, removes all that are there. */
export async function tearDown(name: GateName, named: readonly Part[] | undefined, project: boolean): Promise<void> {
  const place = { cwd: process.cwd(), env: process.env };
  const found = await findGates(place);
  const isExpected = (part: Part): boolean =>
    named !== undefined || part === "commit" || found.some((gate) => gate.name === name && gate.part === part);
  const outcomes = [];
  for (const part of named ?? partsOf(name)) {
    const removal = uninstall({ ...place, name, part, project });
    // A file that Quorum was never in may be broken. A skill may outlast its server.
    const outcome = await (isExpected(part) ? removal : removal.catch(() => undefined));
    if (outcome && (outcome.changed || isExpected(part))) outcomes.push({ part, ...outcome });
  }
  const others = await findGates(place);
  const isAnyRemoved = outcomes.some(({ changed }) => changed);
  const lines = [
    ...outcomes.flatMap(({ part, paths, changed }) => {
      if (changed) return `Removed the ${PARTS[part].title} from ${listOf(paths)}.`;
      const isLeft = others.some((gate) => gate.part === part && paths.includes(gate.path));
      return isLeft || (isAnyRemoved && !named) ? [] : `The ${PARTS[part].title} is not in ${listOf(paths)}.`;
    }),
    ...others.map(
      ({ part, path, teardown }) =>
        `The ${PARTS[part].title} is still in ${path}: ${teardown ? `remove it with \`${teardown}\`` : `delete its ${part === "mcp" ? "entry" : "line"} there by hand`}.`,
    ),
  ];
  await writeResult(printable(lines.join("\n")));
}
