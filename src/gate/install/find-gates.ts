import { readFile } from "node:fs/promises";
import { groupBy } from "../../collections.ts";
import { GATE_NAMES, HOSTS } from "../hosts.ts";
import { hasHook } from "./agent-settings.ts";
import { locate, type Target } from "./locate.ts";
import { callsHook, withoutHookLines } from "./pre-commit-script.ts";

/** `teardown` is the command that removes it, or null for a line that someone wrote into a script. */
export type InstalledGate = Readonly<{ name: Target["name"]; path: string; teardown: string | null }>;

/** Where the gate is installed, for the user and for this repository. A file that cannot be read holds none. */
export async function findGates(place: Pick<Target, "cwd" | "env">): Promise<InstalledGate[]> {
  const targets = GATE_NAMES.flatMap((name) =>
    (name === "git" ? [false] : [false, true]).map((project) => ({ ...place, name, project })),
  );
  const gates = (await Promise.all(targets.map((target) => gateAt(target).catch(() => [])))).flat();
  // The home folder may be the repository.
  return [...groupBy(gates, ({ path }) => path).values()].flatMap((same) => same.slice(0, 1));
}

async function gateAt(target: Target): Promise<InstalledGate[]> {
  const { name, project } = target;
  const { path } = await locate(target);
  const text = await readFile(path, "latin1");
  const gate = { name, path, teardown: `quorum teardown ${name}${project ? " --project" : ""}` };
  if (name !== "git") return hasHook(text, { host: HOSTS[name], path }) ? [gate] : [];
  if (withoutHookLines(text) !== text) return [gate];
  return callsHook(text) ? [{ ...gate, teardown: null }] : [];
}
