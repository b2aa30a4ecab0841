import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { forEachChild, parse, type SyntaxNode } from "unbash";
import { uniqueBy } from "../../../base/collections.ts";
import { listOf } from "../../../base/text/text.ts";
import { openRepository } from "../../../git/repository.ts";
import { GATE_NAMES, HOSTS, type HostName } from "../hook/agents.ts";
import { withLinksResolved } from "../hook/links.ts";
import { installedHooks } from "./agent-settings.ts";
import { continueHooksOf } from "./git-hooks.ts";
import { callsHook, hookLinesOf } from "./hook-script.ts";
import { locate, type Target } from "./locate.ts";
import { sharedHookFolders, whyShared } from "./shared-hooks.ts";
import { readStamp } from "./stamp.ts";

export type InstalledGate = Readonly<{
  name: Target["name"];
  path: string;
  /** The command that removes it, or null for a line that someone wrote into a script. */
  teardown: string | null;
  /** What is wrong with it, and the command that mends that. */
  problem?: string | undefined;
}>;

type Place = Pick<Target, "cwd" | "env">;

/**
 * Where the gate is installed, for the user and for this repository. A file that cannot be read holds none.
 * `timeout` is Quorum's own, in seconds.
 */
export async function findGates(place: Place, timeout = 0): Promise<InstalledGate[]> {
  const searches = GATE_NAMES.flatMap((name) =>
    name === "git" ? gitGates(place) : [false, true].map((project) => agentGates({ ...place, name, project }, timeout)),
  );
  const gates = (await Promise.all(searches.map((search) => search.catch(() => [])))).flat();
  // The home folder may be the repository.
  return uniqueBy(gates, ({ path }) => withLinksResolved(path));
}

const needsSetup = (causes: readonly string[], target: string): string | undefined =>
  causes.length > 0 ? `It ${listOf(causes)}: run \`quorum setup ${target}\` again.` : undefined;

/** Node or Quorum may have moved since the hook was written. */
function goneFiles(command: string): string[] {
  const paths = new Set<string>();
  const collect = (node: SyntaxNode): void => {
    if (node.type !== "Word") forEachChild(node, collect);
    else if (isAbsolute(node.value) && node.value !== "/dev/null") paths.add(node.value);
  };
  collect(parse(Buffer.from(command, "latin1").toString()));
  return [...paths].filter((path) => !existsSync(path)).map((path) => `starts ${path}, which is gone`);
}

async function agentGates(target: Target & { name: HostName }, timeout: number): Promise<InstalledGate[]> {
  const { name, project } = target;
  const { path } = await locate(target);
  const hooks = installedHooks(await readFile(path, "latin1"), { host: HOSTS[name], path });
  const command = hooks[0]?.command;
  if (command === undefined) return [];
  const missed = HOSTS[name].tools.filter((tool) => !hooks.some(({ tools }) => tools.includes(tool)));
  const isTooShort = (readStamp(command)?.timeoutSeconds ?? Number.POSITIVE_INFINITY) <= timeout;
  const causes = [
    ...missed.map((tool) => `does not see the ${tool} tool`),
    ...(isTooShort ? ["is ended before Quorum's `timeout`"] : []),
    ...goneFiles(command),
  ];
  const words = `${name}${project ? " --project" : ""}`;
  return [{ name, path, teardown: `quorum teardown ${words}`, problem: needsSetup(causes, words) }];
}

const readHook = (path: string): Promise<string> => readFile(path, "latin1").catch(() => "");

async function gitGates({ cwd, env }: Place): Promise<InstalledGate[]> {
  const repo = await openRepository(cwd, env).catch(() => undefined);
  const shared = await sharedHookFolders({ root: cwd, env }, repo);
  const own = repo ? [(await locate({ name: "git", project: false, cwd, env })).path] : [];

  async function gateAt(path: string): Promise<InstalledGate[]> {
    const text = await readHook(path);
    const lines = hookLinesOf(text);
    if (!lines) return callsHook(text) ? [{ name: "git", path, teardown: null }] : [];
    const gate = { name: "git", path, teardown: "quorum teardown git" } as const;
    if (whyShared(path, repo, shared)) {
      const problem = `Every repository that uses this hook has its commits sent for review: remove it with \`${gate.teardown}\`.`;
      return [{ ...gate, problem }];
    }
    const causes = goneFiles(lines);
    for (const hook of continueHooksOf(path)) {
      if (!callsHook(await readHook(hook.path))) causes.push(`does not see \`${hook.command}\``);
    }
    return [{ ...gate, problem: needsSetup(causes, "git") }];
  }
  return (await Promise.all([...own, ...shared.map((folder) => join(folder, "pre-commit"))].map(gateAt))).flat();
}
